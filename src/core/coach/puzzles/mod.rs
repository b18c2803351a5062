//! Positions to solve.
