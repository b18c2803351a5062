//! Random commands and late replies, thrown at a session.

use std::{sync::atomic::AtomicBool, time::Duration};

use rand::{
    Rng, SeedableRng,
    rngs::StdRng,
    seq::{IndexedRandom, IteratorRandom},
};

use super::{
    coaching::{Ask, Finding, InReview, Job, Steer},
    tests::{reopen, seats},
    *,
};
use crate::{
    coach::{
        analysis::Query,
        review::{Effort, review_game},
    },
    engine::{Answer, Task},
    game::{
        Action, Choice, Concession, Details, NamedOpening, Odds, OpeningRule, Seat, TimeControl,
    },
    message::Message,
    opponents::Failure,
    rules::{Rule, Side, Size},
    testing::size,
};

fn random_terms(rng: &mut StdRng) -> Terms {
    let modes = [
        Mode::TwoPlayers,
        Mode::OnePlayer { person: Side::Black },
        Mode::OnePlayer { person: Side::White },
        Mode::Watch,
    ];
    let [base, increment] = [8, 1].map(Duration::from_secs);
    let controls =
        [None, Some(TimeControl::PerMove(base)), Some(TimeControl::PerGame { base, increment })];
    let mut seats = seats(*modes.choose(rng).unwrap());
    if rng.random_bool(0.2) {
        let time_factor = rng.random_range(1..4).try_into().unwrap();
        seats.players[rng.random_range(0..2)].odds =
            Odds { stones: rng.random_range(0..5), time_factor, is_coached: rng.random() };
    }
    let opening = *OpeningRule::ALL.choose(rng).unwrap();
    let (rule, lines) = match opening.is_for_renju() {
        true => (Rule::Renju, 15),
        false => (*Rule::ALL.choose(rng).unwrap(), *[5, 6, 7, 8, 15, 22].choose(rng).unwrap()),
    };
    let first_stones = NamedOpening::all().choose(rng).filter(|_| opening.is_for_renju());
    Terms {
        seats,
        opening,
        rule,
        size: size(lines),
        time_control: *controls.choose(rng).unwrap(),
        first_stones: first_stones.filter(|_| rng.random_bool(0.7)),
    }
}

fn random_choice(rng: &mut StdRng) -> Choice {
    use Choice::*;
    let count = rng.random_range(0..4);
    *[Black, White, Black, White, AddTwo, OfferTen, Declare(count), Declare(2)].choose(rng).unwrap()
}

fn random_answer(thought: &Thought, rng: &mut StdRng) -> Option<Result<Answer, Failure>> {
    let (position, reason) = (&thought.request.position, Message::verbatim("on purpose"));
    Some(Ok(match (&thought.task, rng.random_range(0..100)) {
        (_, 0) => return None,
        (_, 1) => return Some(Err(Failure::Forfeit(reason))),
        (_, 2) => return Some(Err(Failure::CannotStart(reason))),
        (Task::WeighDraw(_), _) | (_, 3) => Answer::Draw { accepted: rng.random() },
        (Task::Take(Step::Choose(_)), _) | (_, 4) => Answer::Choice(random_choice(rng)),
        (Task::Negotiate(stage), _) if stage.step.is_question() => {
            Answer::Choice(random_choice(rng))
        }
        (Task::Negotiate(stage), _) => {
            let allowed =
                position.legal_points().filter(|&at| stage.objection(at, position).is_none());
            match stage.step.action_at(allowed.choose(rng)?) {
                Action::Choose(offer) => Answer::Choice(offer),
                Action::Move(played) => Answer::Move(played),
                Action::Resign => return None,
            }
        }
        (Task::Take(step), _) => {
            let allowed = position.legal_points().filter(|&at| !step.bars(at, position.size()));
            Answer::Move(Move::Place(allowed.choose(rng)?))
        }
    }))
}

fn random_ask(rng: &mut StdRng) -> Ask {
    let (slip, show) = (
        Ask::InReview(InReview::Slip { forward: rng.random() }),
        Ask::InReview(InReview::ShowAfter(rng.random_range(0..9))),
    );
    let teach = Ask::InReview(InReview::Teach(rng.random_range(0..4)));
    let asks = [
        Ask::Analyse,
        Ask::Review,
        Ask::Close,
        teach,
        Ask::Steer(Steer::Query(*Query::ALL.choose(rng).unwrap())),
        Ask::InReview(InReview::Prove),
        Ask::InReview(InReview::Retry),
        Ask::InReview(InReview::Reveal),
        Ask::InReview(InReview::Back),
        slip,
        show,
    ];
    asks.choose(rng).unwrap().clone()
}

/// A review is done hastily, and any other search fails.
fn finding(job: Job) -> Finding {
    let Job::Review { end, course } = job else { return Finding::Nothing };
    let judged =
        review_game(&end, &course, Effort::Nodes(20), &AtomicBool::new(false), &mut |_, _| {});
    Finding::Reviewed(judged.unwrap())
}

/// `None` for terms that make no game.
fn random_arrival(session: &Session, rng: &mut StdRng) -> Option<Arrival> {
    let reopened = || reopen(session.game()).try_into().unwrap();
    let white_person = seats(Mode::OnePlayer { person: Side::White });
    let study = || {
        let mut game = reopen(session.game());
        game.make_study();
        game.try_into().unwrap()
    };
    Some(match rng.random_range(0..12) {
        10.. => Arrival::Record(study()),
        0 => Arrival::Record(reopened()),
        1 => Arrival::Recovered(reopened()),
        2 => Arrival::SetUp,
        3..5 => {
            Arrival::New(game_from(session.shown_position(), Side::White, white_person, None).ok()?)
        }
        5..7 => Arrival::New(Terms::rematch(session.game())?.into_game(None).ok()?),
        _ => Arrival::New(random_terms(rng).into_game(None).ok()?),
    })
}

fn random_edit(session: &Session, rng: &mut StdRng) -> Command {
    let points = size(6).points().choose_multiple(rng, 3);
    let line: Vec<_> = points.into_iter().map(Move::Place).collect();
    let tools =
        [Tool::Stone, Tool::Stone, Tool::Stone, Tool::Label(None), Tool::Exclude, Tool::Include];
    match rng.random_range(0..8) {
        0 => Command::Describe(Box::new(Details {
            rule: *Rule::ALL.choose(rng).unwrap(),
            round: "2".into(),
            result: rng.random_bool(0.5).then_some(Concession::DrawAgreed),
            ..session.game().details()
        })),
        1 => {
            let mut other = Game::new(session.game().start().clone());
            other.add_line(other.head(), &line);
            Command::Merge(Box::new(other))
        }
        2 => Command::Turn(Symmetry::TURN),
        3 => Command::ForgetEdits,
        4 | 5 => Command::Insert(line),
        _ => Command::Use(tools.choose(rng).unwrap().clone()),
    }
}

fn random_command(session: &Session, thoughts: &mut Vec<Thought>, rng: &mut StdRng) -> Command {
    let seat = *Seat::BOTH.choose(rng).unwrap();
    match rng.random_range(0..335) {
        320.. => random_edit(session, rng),
        0..4 => Command::Act(seat, Action::Resign),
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
        46..48 => Command::Tick,
        48..50 => Command::MoveNow,
        200..222 => {
            let walks = [
                Walk::Back,
                Walk::Forward,
                Walk::End,
                Walk::ToMove(rng.random_range(0..9)),
                Walk::To(session.game().head()),
                Walk::Sibling(1),
            ];
            Command::Look(*walks.choose(rng).unwrap())
        }
        222..236 => Command::Look(Walk::Head),
        236..238 => Command::Study(rng.random()),
        238..240 => {
            Command::Comment(session.shown_node(), ["", "A note"].choose(rng).unwrap().to_string())
        }
        240..244 => Command::Promote,
        244..247 => Command::Delete,
        247 => Command::SetUpColour(*Side::BOTH.choose(rng).unwrap()),
        248..270 => Command::Act(seat, Action::Choose(random_choice(rng))),
        270..276 => Command::OfferDraw,
        276..282 => Command::Answer { accepted: rng.random() },
        282..285 => Command::Act(seat, Action::Move(Move::Pass)),
        130..190 if session.game().course().is_opening() => {
            let allowed = Size::MAX.points().filter(|&point| session.accepts(point)).choose(rng);
            allowed.map_or(Command::Act(seat, Action::Choose(random_choice(rng))), Command::Place)
        }
        285 => Command::ClearStones,
        287..290 => Command::Place(session.game().position().size().centre()),
        290..320 => Command::Coach(random_ask(rng)),
        50..130 if !thoughts.is_empty() => {
            let late = thoughts.swap_remove(rng.random_range(0..thoughts.len()));
            Command::Reply { ticket: late.ticket, answer: random_answer(&late, rng) }
        }
        _ => {
            // One line more than a small board has, so that some points are off it.
            let lines = (session.game().position().size().lines() + 1).min(9);
            Command::Place(size(lines).points().choose(rng).unwrap())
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
    let may_have_swapped =
        game.course().has_settled_colours() || game.course().rule().is_for_renju();
    assert!(may_have_swapped || game.seats.first_seat_side == Side::Black);
    assert!(session.play().draw_offer().is_none() || game.outcome().is_none());
    let goes_on = session.play().person_to_move().is_some() || session.play().awaited().is_some();
    assert!(
        goes_on
            || session.setting_up().is_some()
            || game.is_study()
            || session.play().is_paused()
            || game.outcome().is_some(),
        "the game hangs"
    );
}

#[test]
fn no_sequence_of_commands_breaks_the_game_or_its_file() {
    let (mut endings, mut late_replies, mut swaps, mut picks) = (0, 0, 0, 0);
    for seed in 0..30 {
        let mut rng = StdRng::seed_from_u64(seed);
        let (mut session, mut now, mut thoughts) = (Session::new(seed), Instant::now(), Vec::new());
        let (mut is_counted, mut consulted, mut put_by) = (false, None, None);
        for step in 0..1_000 {
            // An opening is given the time to reach its last steps.
            let is_opening =
                session.game().step().is_some() && session.game().course().is_opening();
            let is_due = step == 0 || rng.random_bool(if is_opening { 0.005 } else { 0.025 });
            let cancelled = put_by.take_if(|_| rng.random_bool(0.1)).map(Arrival::Restored);
            let arrival =
                cancelled.or_else(|| is_due.then(|| random_arrival(&session, &mut rng)).flatten());
            if let Some(arrival) = &arrival {
                let sets_up = matches!(arrival, Arrival::SetUp);
                put_by = sets_up.then(|| session.game().clone().try_into().unwrap());
            }
            let command = match consulted.take_if(|_| rng.random_bool(0.4)) {
                Some((ticket, job)) => Command::Coach(Ask::Found { ticket, finding: finding(job) }),
                None => random_command(&session, &mut thoughts, &mut rng),
            };
            let awaited = session.play().awaited();
            let is_late = arrival.is_none()
                && matches!(command, Command::Reply { ticket, .. } if awaited != Some(ticket));
            let before = session.game().position().clone();
            is_counted &= arrival.is_none();
            let effects = match arrival {
                Some(arrival) => session.take_up(arrival, now),
                None => session.apply(command, now),
            };

            assert_sound(&session);
            if *session.game().position() != before {
                assert!(effects.contains(&Effect::Changed) && !is_late);
            }
            swaps += usize::from(session.game().seats.first_seat_side == Side::White);
            picks += usize::from(session.game().step() == Some(Step::Pick));
            late_replies += usize::from(is_late);
            for effect in effects {
                match effect {
                    Effect::Think(thought) => thoughts.push(thought),
                    Effect::Count(_) => {
                        assert!(!mem::replace(&mut is_counted, true), "counted twice")
                    }
                    Effect::Ended(_) => endings += 1,
                    Effect::Consult(job) => consulted = job.or(consulted),
                    _ => {}
                }
            }
            now += Duration::from_millis(rng.random_range(0..600));
        }
    }
    assert!(picks > 20, "{picks} steps with a fifth move to pick");
    assert!(swaps > 100, "{swaps} steps with the colours exchanged");
    assert!(endings > 100 && late_replies > 100, "{endings} endings, {late_replies} late replies");
}
