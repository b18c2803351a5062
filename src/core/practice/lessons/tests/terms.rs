//! No lesson uses a term that a later one teaches.

use crate::{
    coach::threats::Tactic::*,
    message::Message,
    practice::{
        Goal,
        lessons::{Lesson, Term},
    },
    rules::Rule::*,
};

/// Each term, with the ways in which a text may say it.
const WORDINGS: [(Term, &[&str]); 21] = [
    (Term::Rule(Freestyle), &["freestyle"]),
    (Term::Rule(Standard), &["standard"]),
    (Term::Rule(Caro), &["caro"]),
    (Term::Rule(Renju), &["renju"]),
    (Term::Tactic(Five), &["five"]),
    (Term::Tactic(Four), &["four"]),
    (Term::Tactic(OpenFour), &["open four"]),
    (Term::Tactic(OpenThree), &["open three", "a three", "threes"]),
    (Term::Tactic(DoubleThree), &["double three"]),
    (Term::Tactic(FourThree), &["four-three"]),
    (Term::Tactic(DoubleFour), &["double four"]),
    (Term::Threat, &["threat"]),
    (Term::ClosedThree, &["closed three"]),
    (Term::OpenTwo, &["open two"]),
    (Term::Vcf, &["vcf", "continuous fours"]),
    (Term::Vct, &["vct"]),
    (Term::Initiative, &["initiative"]),
    (Term::Swap, &["swap"]),
    (Term::Offer, &["fifth move"]),
    (Term::Foul, &["foul", "forbid"]),
    (Term::Overline, &["overline"]),
];

fn all_words(lesson: &Lesson) -> String {
    let mut texts: Vec<&Message> = vec![&lesson.title, &lesson.summary];
    for step in &lesson.steps {
        texts.push(&step.text);
        if let Goal::Choose(choice) = step.exercise.goal {
            texts.extend([&choice.why_not_tempting, &choice.why_not_others]);
        }
    }
    texts.iter().map(|text| text.to_string().to_lowercase() + "\n").collect()
}

#[test]
fn each_term_is_taught_once_by_the_first_lesson_that_uses_it() {
    for (term, wordings) in WORDINGS {
        let teachers = Lesson::all().iter().filter(|lesson| lesson.teaches.contains(&term));
        let teachers: Vec<_> = teachers.map(|lesson| lesson.id).collect();
        let uses_it =
            |lesson: &&Lesson| wordings.iter().any(|words| all_words(lesson).contains(words));
        // The first lesson teaches the usual rule without naming it.
        let first = Lesson::all().iter().find(uses_it).map(|lesson| lesson.id);
        let first = first.or((term == Term::Rule(Freestyle)).then_some("five"));
        assert_eq!(teachers, [first.unwrap()], "{term:?}");
    }
    let taught = Lesson::all().iter().flat_map(|lesson| lesson.teaches);
    assert_eq!(taught.count(), WORDINGS.len());
}
