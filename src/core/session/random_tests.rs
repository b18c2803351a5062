//! Random commands and late replies, thrown at a session.

use rand::{
    Rng,
    seq::{IndexedRandom, IteratorRandom},
};

use super::*;
use crate::{
    formats::{self, Assumed, Format},
    game::TimeControl,
    rules::Side,
    testing::size,
};

fn random_terms(rng: &mut StdRng) -> Terms {
    let level = Level::Guard;
    let modes = [
        Mode::TwoPlayers,
        Mode::Computer { level, person: Side::Black },
        Mode::Computer { level, person: Side::White },
        Mode::Watch { black: level, white: level },
    ];
    let [base, increment] = [8, 1].map(Duration::from_secs);
    let controls =
        [None, Some(TimeControl::PerMove(base)), Some(TimeControl::PerGame { base, increment })];
    Terms {
        mode: *modes.choose(rng).unwrap(),
        rule: *Rule::ALL.choose(rng).unwrap(),
        size: size(*[5, 6, 7, 8, 15, 22].choose(rng).unwrap()),
        time_control: *controls.choose(rng).unwrap(),
    }
}

fn reopen(game: &Game) -> Game {
    let text = Format::Json.write(game).unwrap().text;
    formats::read(text.as_bytes(), Assumed::default()).unwrap().game
}

fn random_command(session: &Session, thoughts: &mut Vec<Thought>, rng: &mut StdRng) -> Command {
    let reopened = || Box::new(reopen(session.game()).try_into().unwrap());
    match rng.random_range(0..250) {
        0 => Command::Start { terms: random_terms(rng), date: None },
        1 => Command::Open(reopened()),
        2 => Command::Recover { game: reopened(), unarchived: true },
        3 => Command::Resign,
        4..7 => Command::Pause,
        7..10 => {
            Command::Prefer(Preferences { strict_fouls: rng.random(), ..Preferences::default() })
        }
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
        248..250 => Command::PlayFromHere { person: Side::White, level: Level::Guard, date: None },
        50..130 if !thoughts.is_empty() => {
            let late = thoughts.swap_remove(rng.random_range(0..thoughts.len()));
            let chosen = late.request.position.legal_points().choose(rng).map(Move::Place);
            Command::Reply { ticket: late.ticket, chosen: chosen.filter(|_| rng.random_bool(0.98)) }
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
    assert_eq!(session.is_looking_away(), session.shown_node() != game.head());
    let goes_on = session.person_to_move().is_some() || session.awaited().is_some();
    assert!(goes_on || session.is_paused() || game.outcome().is_some(), "the game hangs");
}

#[test]
fn no_sequence_of_commands_breaks_the_game_or_its_file() {
    let (mut endings, mut late_replies) = (0, 0);
    for seed in 0..30 {
        let mut rng = StdRng::seed_from_u64(seed);
        let (mut session, mut now, mut thoughts) = (Session::new(seed), Instant::now(), Vec::new());
        let mut command = Command::Start { terms: random_terms(&mut rng), date: None };
        for _ in 0..1_000 {
            let is_late = matches!(command, Command::Reply { ticket, .. } if session.awaited() != Some(ticket));
            let before = session.game().position().clone();
            let effects = session.apply(command, now);

            assert_sound(&session);
            if *session.game().position() != before {
                assert!(effects.contains(&Effect::Changed) && !is_late);
            }
            late_replies += usize::from(is_late);
            for effect in effects {
                match effect {
                    Effect::Think(thought) => thoughts.push(thought),
                    Effect::Ended(_) => endings += 1,
                    _ => {}
                }
            }
            now += Duration::from_millis(rng.random_range(0..600));
            command = random_command(&session, &mut thoughts, &mut rng);
        }
    }
    assert!(endings > 100 && late_replies > 100, "{endings} endings, {late_replies} late replies");
}
