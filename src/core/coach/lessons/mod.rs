//! Short lessons that are played on the board.
