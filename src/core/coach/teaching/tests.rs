use super::*;
use crate::{
    coach::review::{
        Proof,
        tests::{reviewed, reviewed_games},
    },
    rules::Rule,
    testing::position,
};

const NEWCOMER: i32 = 700;
const MASTER: i32 = 2100;

fn taught(moves: &str, pupils: &[Pupil]) -> Vec<Teaching> {
    let end = position(Rule::Freestyle, moves);
    teachings(&end, &reviewed(&end, 100_000), pupils)
}

#[test]
fn a_long_forced_win_is_taught_only_to_a_player_who_can_follow_it() {
    let end = position(Rule::Freestyle, "j9 i8 j7 j8 k8 h8 l9 i6 k9 i9 i10 h11 k7 l7 k6 k10 k5");
    let judgements = reviewed(&end, 100_000);
    let [newcomer, master] = [NEWCOMER, MASTER]
        .map(|rating| teachings(&end, &judgements, &[Pupil { side: Side::White, rating }]));
    for taught in [&newcomer, &master] {
        assert_eq!((taught[0].index, taught[0].topic), (13, Topic::BlockThree));
    }
    assert!(matches!(master[1].topic, Topic::Defence(_)) && master[1].has_proof, "{master:?}");
    assert!(newcomer[1..].iter().all(|it| !it.has_proof && it.markup.ghosts.is_empty()));
}

#[test]
fn an_untaken_five_comes_before_an_earlier_open_three() {
    let black = Pupil { side: Side::Black, rating: NEWCOMER };
    let taught = taught("h8 g8 i8 c3 j8 d3 k8 e3 a15 l8 o15 f3 g3 b3", &[black]);
    let firsts: Vec<_> = taught.iter().take(2).map(|it| (it.index, it.topic)).collect();
    assert_eq!(firsts, [(8, Topic::Five), (10, Topic::BlockThree)]);
    assert_eq!(taught[0].story[1].to_string(), "You could have made five at l8.");
}

#[test]
fn two_people_are_not_spoken_to_as_one() {
    let both = Side::BOTH.map(|side| Pupil { side, rating: NEWCOMER });
    let taught = taught("g7 h8 i6 i8 k10 j8 o15 k8 l8 g8", &both);
    let story: Vec<_> = taught[0].story[..2].iter().map(ToString::to_string).collect();
    assert_eq!(story, ["Move 7: Black played o15.", "Does not stop the open three h8–j8."]);
}

#[test]
fn a_game_gives_two_or_three_teachings_on_the_pupils_own_moves_with_the_plainest_first() {
    let (mut all, mut thin) = (0, 0);
    for (end, judgements) in reviewed_games() {
        for side in Side::BOTH {
            let taught = teachings(end, judgements, &[Pupil { side, rating: NEWCOMER }]);
            let context = format!("{side:?} in {:?}: {taught:?}", end.moves());
            assert!(taught.len() <= MOST, "{context}");
            assert!(taught.iter().all(|it| end.mover(it.index) == side), "{context}");
            let misses = taught.iter().filter(|it| it.verdict.is_bad());
            assert!(misses.is_sorted_by_key(|it| it.topic.difficulty()), "{context}");
            for Teaching { index, .. } in taught.iter().filter(|it| it.has_proof) {
                let proof = Proof::of(&positions(end).nth(*index).unwrap(), &judgements[*index]);
                assert!(proof.unwrap().depth().unwrap() <= 3, "{context}");
            }
            (all, thin) = (all + 1, thin + usize::from(taught.len() < LEAST));
        }
    }
    assert!(thin * 10 <= all, "{thin} of {all} have fewer than two");
}
