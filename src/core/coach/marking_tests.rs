//! Whatever the coach's words name is on the board.

use super::{
    review::{Proof, advice, objection, positions, reason, ruling, tests::reviewed_games},
    teaching::{Pupil, teachings},
    *,
};
use crate::{
    rules::{Point, Rule, Side},
    testing::position,
};

/// Returns how many points and lines the words name.
fn assert_marked(words: &str, markup: &Markup) -> usize {
    let outlines: Vec<_> =
        markup.threats.iter().map(|threat| threat.ends()).chain(markup.rows.clone()).collect();
    let points: Vec<_> = (markup.targets.iter().copied())
        .chain(markup.ghosts.iter().map(|&(point, _)| point))
        .chain(markup.winning_points.iter().map(|&(point, ..)| point))
        .chain(markup.verdict.map(|(point, _)| point))
        .chain(markup.ruled_out)
        .collect();
    let mut named = 0;
    for word in words.split([' ', ',', '.', ':']) {
        match word.split('–').map(str::parse).collect::<Result<Vec<Point>, _>>().as_deref() {
            Ok([point]) => assert!(points.contains(point), "{word} in “{words}”: {markup:?}"),
            Ok(&[first, last]) => {
                assert!(outlines.contains(&[first, last]), "{word} in “{words}”: {markup:?}");
            }
            _ => continue,
        }
        named += 1;
    }
    let least = match words {
        _ if ["double", "four-three", "two open", "two fours"]
            .iter()
            .any(|it| words.contains(it)) =>
        {
            2
        }
        _ if words.contains("A quiet move") => 0,
        _ => usize::from(["open three", "four", "five", "six"].iter().any(|it| words.contains(it))),
    };
    assert!(outlines.len() >= least, "the shapes in “{words}”: {markup:?}");
    named
}

#[test]
fn every_point_and_shape_that_is_named_is_marked() {
    let mut named = 0;
    for (end, judgements) in reviewed_games() {
        for (before, judged) in positions(end).zip(judgements) {
            let mut remarks = vec![reason(&before, judged), ruling(&before, judged)];
            remarks.extend(advice(&before, judged));
            remarks.extend(judged.best.point().map(|best| hint(&before, best, false)));
            if judged.verdict.is_bad() {
                remarks.push(objection(&before, judged));
                let proof = Proof::of(&before, judged);
                remarks
                    .extend(proof.iter().flat_map(|it| (0..it.steps.len()).map(|n| it.remark(n))));
            }
            named +=
                remarks.iter().map(|it| assert_marked(&it.to_string(), &it.markup)).sum::<usize>();
        }
        let [black, white] = Side::BOTH.map(|side| Pupil { side, rating: 700 + 900 * side as i32 });
        for pupils in [&[black][..], &[white], &[black, white]] {
            for teaching in teachings(end, judgements, pupils) {
                for sentence in &teaching.story {
                    named += assert_marked(&sentence.to_string(), &teaching.markup);
                }
            }
        }
    }
    assert!(named > 4_000, "{named}");
}

#[test]
fn a_row_that_does_not_win_is_explained_and_outlined_until_the_next_turn() {
    let six = "d8 a1 e8 c1 f8 e1 h8 g1 i8 i1 g8";
    let says = |rule, moves: &str| {
        let remark = short_of_five(&position(rule, moves))?;
        assert_eq!(assert_marked(&remark.to_string(), &remark.markup), 1);
        Some(remark.to_string())
    };
    let too_long = "The row d8–i8 is too long to win: this rule asks for exactly five";
    for rule in [Rule::Standard, Rule::Caro] {
        assert_eq!(says(rule, six).unwrap(), too_long);
        assert_eq!(says(rule, &format!("{six} o15")).unwrap(), too_long);
        assert_eq!(says(rule, &format!("{six} o15 o1")), None);
    }
    assert_eq!([Rule::Freestyle, Rule::Renju].map(|rule| says(rule, six)), [None, None]);
    assert_eq!(
        says(Rule::Caro, "d8 c8 e8 i8 f8 a1 g8 a3 h8").unwrap(),
        "The five d8–h8 does not win: in Caro, a five must not be blocked at both ends"
    );
}
