//! Random commands and late replies, thrown at a session.

use std::{sync::atomic::AtomicBool, time::Duration};

use rand::{
    Rng,
    seq::{IndexedRandom, IteratorRandom},
};

use super::{
    coaching::{Ask, Finding, Job},
    tests::{reopen, seats},
    *,
};
use crate::{
    coach::review::{Effort, review},
    engine::Task,
    game::{OpeningRule, TimeControl},
    opponents::Failure,
    rules::Side,
    testing::size,
};

fn random_terms(rng: &mut StdRng) -> Terms {
    let modes = [
        Mode::TwoPlayers,
        Mode::Computer { person: Side::Black },
        Mode::Computer { person: Side::White },
        Mode::Watch,
    ];
    let [base, increment] = [8, 1].map(Duration::from_secs);
    let controls =
        [None, Some(TimeControl::PerMove(base)), Some(TimeControl::PerGame { base, increment })];
    Terms {
        seats: seats(*modes.choose(rng).unwrap()),
        opening: *OpeningRule::ALL.choose(rng).unwrap(),
        rule: *Rule::ALL.choose(rng).unwrap(),
        size: size(*[5, 6, 7, 8, 15, 22].choose(rng).unwrap()),
        time_control: *controls.choose(rng).unwrap(),
    }
}

fn random_choice(rng: &mut StdRng) -> Choice {
    *[Choice::Black, Choice::White, Choice::AddTwo].choose(rng).unwrap()
}

fn random_answer(thought: &Thought, rng: &mut StdRng) -> Option<Result<Answer, Failure>> {
    let (position, reason) = (&thought.request.position, Message::verbatim("on purpose"));
    Some(Ok(match (thought.task, rng.random_range(0..100)) {
        (_, 0) => return None,
        (_, 1) => return Some(Err(Failure::Forfeit(reason))),
        (_, 2) => return Some(Err(Failure::CannotStart(reason))),
        (Task::WeighDraw(_), _) | (_, 3) => Answer::Draw { accepted: rng.random() },
        (Task::Take(Step::Choose { .. }), _) | (_, 4) => Answer::Choice(random_choice(rng)),
        (Task::Take(step), _) => {
            let allowed = position.legal_points().filter(|&at| !step.bars(at, position.size()));
            Answer::Move(Move::Place(allowed.choose(rng)?))
        }
    }))
}

fn random_ask(rng: &mut StdRng) -> Ask {
    let (slip, show) =
        (Ask::Slip { forward: rng.random() }, Ask::ShowAfter(rng.random_range(0..9)));
    let asks = [
        Ask::Analyse,
        Ask::Review,
        Ask::Close,
        Ask::Prove,
        Ask::Retry,
        Ask::Reveal,
        Ask::BackToReview,
        slip,
        show,
    ];
    asks.choose(rng).unwrap().clone()
}

/// A review is done hastily, and any other search fails.
fn finding(job: Job) -> Finding {
    let Job::Review { end, opening_stones } = job else { return Finding::Nothing };
    let judged =
        review(&end, opening_stones, Effort::Nodes(20), &AtomicBool::new(false), &mut |_, _| {});
    Finding::Reviewed(judged.unwrap())
}

fn random_command(session: &Session, thoughts: &mut Vec<Thought>, rng: &mut StdRng) -> Command {
    let reopened = || Box::new(reopen(session.game()).try_into().unwrap());
    match rng.random_range(0..320) {
        0 => Command::Start { terms: random_terms(rng), date: None },
        1 => Command::Open(reopened()),
        2 => Command::Recover { game: reopened(), unarchived: true },
        3 => Command::Resign,
        4..7 => Command::Pause,
        7..10 => Command::Prefer(Preferences {
            strict_fouls: rng.random(),
            warn: rng.random_bool(0.2),
            ..Preferences::default()
        }),
        10..20 => Command::Resume,
        20..30 => Command::Undo,
        30..36 => Command::Redo,
        36..42 => Command::Step,
        42..46 => Command::Hint,
        46..50 => Command::Tick,
        200..222 => {
            let walks = [
                Walk::Back,
                Walk::Forward,
                Walk::End,
                Walk::ToMove(rng.random_range(0..9)),
                Walk::Branch(1),
                Walk::Sibling(1),
            ];
            Command::Look(*walks.choose(rng).unwrap())
        }
        222..236 => Command::Look(Walk::Head),
        236..238 => Command::Study(rng.random()),
        238..240 => Command::Comment(["", "A note"].choose(rng).unwrap().to_string()),
        240..244 => Command::Promote,
        244..247 => Command::Delete,
        247 => Command::SetUp(*Side::BOTH.choose(rng).unwrap()),
        248..250 => Command::PlayFromHere {
            seats: seats(Mode::Computer { person: Side::White }),
            to_move: Side::White,
            date: None,
        },
        250..270 => Command::Choose(random_choice(rng)),
        270..276 => Command::OfferDraw,
        276..282 => Command::AnswerDraw { accepted: rng.random() },
        282..285 => Command::Start { terms: session.rematch(), date: None },
        285 => Command::ClearStones,
        286 => Command::CancelSetUp,
        287..290 => Command::Play(session.game().position().size().centre()),
        290..320 => Command::Coach(random_ask(rng)),
        50..130 if !thoughts.is_empty() => {
            let late = thoughts.swap_remove(rng.random_range(0..thoughts.len()));
            Command::Reply { ticket: late.ticket, answer: random_answer(&late, rng) }
        }
        _ => {
            // One line more than a small board has, so that some points are off it.
            let lines = (session.game().position().size().lines() + 1).min(9);
            Command::Play(size(lines).points().choose(rng).unwrap())
        }
    }
}

fn assert_sound(session: &Session) {
    let game = session.game();
    let mut replayed = game.start().clone();
    for node in game.main_line() {
        replayed.play(game.tree().played(node)).unwrap();
    }
    assert_eq!(&replayed, game.position());
    assert_eq!(&reopen(game), game);
    assert_eq!(&game.position_at(session.shown_node()), session.shown_position());
    assert!(
        session.markup().targets.iter().all(|at| game.start().size().points().any(|it| it == *at))
    );
    assert_eq!(session.is_looking_away(), session.shown_node() != game.head());
    assert!(game.opening().last_choice_at() <= Some(game.position().moves().len()));
    assert!(game.has_settled_colours() || game.seats.first_seat_side == Side::Black);
    assert!(session.draw_offer().is_none() || game.outcome().is_none());
    let goes_on = session.person_to_move().is_some() || session.awaited().is_some();
    assert!(goes_on || session.is_paused() || game.outcome().is_some(), "the game hangs");
}

#[test]
fn no_sequence_of_commands_breaks_the_game_or_its_file() {
    let (mut endings, mut late_replies, mut swaps) = (0, 0, 0);
    for seed in 0..30 {
        let mut rng = StdRng::seed_from_u64(seed);
        let (mut session, mut now, mut thoughts) = (Session::new(seed), Instant::now(), Vec::new());
        let mut command = Command::Start { terms: random_terms(&mut rng), date: None };
        let (mut counted, mut consulted) = (Vec::new(), None);
        for _ in 0..1_000 {
            let is_late = matches!(command, Command::Reply { ticket, .. } if session.awaited() != Some(ticket));
            let before = session.game().position().clone();
            let serial = session.serial();
            let effects = session.apply(command, now);
            // The last game's clock can run out in the instant that it is replaced.
            let is_replacing = session.serial() != serial;

            assert_sound(&session);
            if *session.game().position() != before {
                assert!(effects.contains(&Effect::Changed) && !is_late);
            }
            swaps += usize::from(session.game().seats.first_seat_side == Side::White);
            late_replies += usize::from(is_late);
            for effect in effects {
                match effect {
                    Effect::Think(thought) => thoughts.push(thought),
                    Effect::Count(_) if is_replacing => {}
                    Effect::Count(_) => counted.push(session.serial()),
                    Effect::Ended(_) => endings += 1,
                    Effect::Consult(job) => consulted = job.or(consulted),
                    _ => {}
                }
            }
            now += Duration::from_millis(rng.random_range(0..600));
            command = match consulted.take_if(|_| rng.random_bool(0.4)) {
                Some((ticket, job)) => Command::Coach(Ask::Found { ticket, finding: finding(job) }),
                None => random_command(&session, &mut thoughts, &mut rng),
            };
        }
        assert!(counted.is_sorted_by(|one, next| one < next), "a game was counted twice");
    }
    assert!(swaps > 100, "{swaps} steps with the colours exchanged");
    assert!(endings > 100 && late_replies > 100, "{endings} endings, {late_replies} late replies");
}
