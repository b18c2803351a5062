//! Threats, warnings, analysis and review.
