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
    // Black is still in the game until k4, which loses to a chain of threats from j3.
    let end = position(Rule::Freestyle, "k3 g1 l3 j4 h1 k5 l6 j5 l5 l4 j6 i4 k4 j3 h5 j2 j1 h2");
    let judgements = reviewed(&end, 100_000);
    let [newcomer, master] = [NEWCOMER, MASTER].map(|rating| {
        let taught = teachings(&end, &judgements, &[Pupil { side: Side::Black, rating }]);
        taught.into_iter().find(|it| it.index == 12)
    });
    let master = master.unwrap();
    assert!(matches!(master.topic, Topic::Defence(_)) && master.has_proof, "{master:?}");
    assert!(newcomer.is_none_or(|it| !it.has_proof && it.markup.ghosts.is_empty()));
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
