//! Both players do anything at any time, over a line that delays, loses, reorders and breaks.

use std::{collections::BTreeMap, time::Duration};

use rand::{
    Rng, SeedableRng,
    rngs::StdRng,
    seq::{IndexedRandom, IteratorRandom},
};

use super::pair::{GUEST, HOST, Pair};
use crate::{
    engine::Answer,
    game::{Action, Choice, Ending, OpeningRule, Step, TimeControl},
    online::{Conditions, Contact},
    rules::{Move, Size},
    session::{Command, Effect, Walk, WithFriend},
};

fn conditions(rng: &mut StdRng) -> Conditions {
    let opening = *OpeningRule::ALL.choose(rng).unwrap();
    let (base, increment) = (Duration::from_secs(40), Duration::from_secs(1));
    let clocks = [
        None,
        Some(TimeControl::PerMove(base / 2)),
        Some(TimeControl::PerGame { base, increment }),
    ];
    Conditions {
        rule: opening.usual_rule(),
        size: if opening == OpeningRule::Free { Size::MIN } else { Size::default() },
        opening,
        time_control: *clocks.choose(rng).unwrap(),
        guest_opens: rng.random(),
        allows_help: rng.random(),
    }
}

/// One that the rules allow, if it is this side's turn.
fn turn(pair: &Pair, side: usize, rng: &mut StdRng) -> Option<Command> {
    let (game, play) = (pair.game(side), pair.sessions[side].play());
    let (seat, step) = (game.seat_to_act(), game.step()?);
    let points = game.position().legal_points().map(|point| step.action_at(point));
    let choices =
        [Choice::Black, Choice::White, Choice::AddTwo, Choice::OfferTen, Choice::Declare(2)];
    let all = points.chain(choices.map(Action::Choose)).chain([Action::Move(Move::Pass)]);
    match all.filter(|&action| game.check(seat, action).is_ok()).choose(rng)? {
        Action::Move(dealt) if step == Step::Deal => {
            Some(Command::Reply { ticket: play.awaited()?, answer: Some(Ok(Answer::Move(dealt))) })
        }
        action => Some(Command::Act(seat?, action)),
    }
}

#[test]
fn no_action_is_lost_or_made_twice_and_both_sides_end_alike() {
    let (mut endings, mut take_backs, mut rematches) = (Vec::new(), 0, 0);
    for seed in 0..300 {
        let rng = &mut StdRng::seed_from_u64(seed);
        let mut pair = Pair::new(conditions(rng));
        // By the game of the series, the take-backs so far, and the number of the action.
        let mut made = BTreeMap::new();
        let place = |pair: &Pair, side: usize| {
            let (link, game) = (pair.sessions[side].play().link().unwrap(), pair.game(side));
            (game.seats.series.games(), link.place_in(game))
        };
        for _ in 0..400 {
            let side = rng.random_range(HOST..=GUEST);
            pair.delay = Duration::from_millis(rng.random_range(0..1500));
            match rng.random_range(0..200) {
                0..70 => {
                    let before = place(&pair, side);
                    turn(&pair, side, rng).into_iter().for_each(|it| pair.send(side, it));
                    if let Some(&action) = pair.actions(side).get(before.1.1) {
                        assert_eq!(made.insert(before, action), None, "seed {seed}");
                    }
                }
                70..80 => pair.send(side, Command::Undo),
                80..84 => pair.send(side, Command::OfferDraw),
                84..104 => pair.send(side, Command::Answer { accepted: rng.random_bool(0.7) }),
                104..114 => pair.tell(side, WithFriend::Rematch),
                114 => pair.resign(side),
                115..119 => {
                    let edits = [
                        Command::Look(Walk::Back),
                        Command::Delete,
                        Command::Promote,
                        Command::Redo,
                    ];
                    edits.into_iter().for_each(|edit| pair.send(side, edit));
                }
                119..125 => pair.in_flight.retain(|_| rng.random()),
                125..127 => pair.cut(),
                127..129 => pair.kill(side),
                129..145 if !pair.is_connected => pair.reconnect(),
                145 => pair.pass(15_000),
                _ => pair.pass(rng.random_range(0..1000)),
            }
            endings.extend(pair.game(side).outcome().map(|it| it.ending()));
        }
        pair.delay = Duration::ZERO;
        pair.reconnect();
        pair.pass(5000);

        assert!(
            [HOST, GUEST].iter().all(|&it| pair.footing(it).contact == Contact::InTouch),
            "seed {seed}"
        );
        pair.assert_same();
        let (number, (undone, _)) = place(&pair, HOST);
        for (&(_, (_, index)), action) in made.range((number, (undone, 0))..) {
            assert_eq!(pair.actions(GUEST).get(index), Some(action), "seed {seed}");
        }
        for (side, effects) in pair.effects.iter().enumerate() {
            let counted = effects.iter().filter(|it| matches!(it, Effect::Count(_))).count();
            assert_eq!(counted as u32, pair.game(side).series().games(), "seed {seed}");
        }
        (take_backs, rematches) = (take_backs + undone, rematches + number);
    }
    let wanted = [Ending::Time, Ending::Resign, Ending::Agreed];
    wanted.iter().for_each(|it| assert!(endings.contains(it), "no game ended by {it:?}"));
    assert!(take_backs > 50 && rematches > 50, "{take_backs} take-backs, {rematches} rematches");
}
