//! The words of the game that a newcomer has to be taught.

use crate::{coach::threats::Tactic, rules::Rule};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    Tactic(Tactic),
    Rule(Rule),
    Threat,
    ClosedThree,
    OpenTwo,
    Vcf,
    Vct,
    Initiative,
    Swap,
    Offer,
    Foul,
    Overline,
}
