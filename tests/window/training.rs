//! Puzzles and lessons.
