use std::{
    cmp::Ordering,
    fmt,
    num::{NonZeroU16, NonZeroUsize},
    sync::atomic::AtomicBool,
    time::Duration,
};

use rand::{SeedableRng, rngs::StdRng};
use serde::Serialize;
use wuzi_core::{
    engine::{SequentialTest, Tally, Verdict},
    game::{Outcome, Seat},
    message::printable,
    opponents::{Contender, Played, play_game},
};

use crate::{
    contest::{Conditions, player, progress_bar},
    output::Output,
};

const NAMES: [&str; 2] = ["A", "B"];

#[derive(clap::Args)]
pub struct Match {
    /// A level's name, or the path of a Gomocup engine
    #[arg(value_parser = player)]
    a: Contender,
    /// The same; results are for A
    #[arg(value_parser = player)]
    b: Contender,
    #[arg(long, value_name = "N")]
    games: NonZeroUsize,
    /// Stop early, once it is clear whether A is LOW or HIGH Elo stronger
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true)]
    sprt: Option<SequentialTest>,
    /// The threads that engine A is asked to use [default: 1]
    #[arg(long, value_name = "N")]
    threads_a: Option<NonZeroU16>,
    /// The same for B
    #[arg(long, value_name = "N")]
    threads_b: Option<NonZeroU16>,
    #[command(flatten)]
    conditions: Conditions,
}

pub fn run(arguments: &Match, output: Output) -> anyhow::Result<()> {
    let Match { a, b, games, sprt, threads_a, threads_b, conditions } = arguments;
    let (a, b) = (&with_threads(a, *threads_a)?, &with_threads(b, *threads_b)?);
    let mut openings = conditions.openings(games.get())?;
    let mut folder = conditions.game_folder()?;
    let rng = &mut StdRng::seed_from_u64(conditions.seed);
    let (time, stop) = (conditions.move_time(), &AtomicBool::new(false));
    let bar = progress_bar(games.get())?;
    let mut results = Results::default();
    for first_game in (0..games.get()).step_by(2) {
        let game = openings.next(rng)?;
        let pair = [(Seat::First, [a, b]), (Seat::Second, [b, a])];
        for (seat_of_a, players) in pair.into_iter().take(games.get() - first_game) {
            let played = play_game(game.clone(), players, time, rng, stop)?;
            if let Some(folder) = &mut folder {
                folder.keep(&played.game)?;
            }
            results.add(played, seat_of_a);
            bar.set_message(results.tally.to_string());
            bar.inc(1);
        }
        results.verdict = sprt.map(|test| test.verdict(&results.tally));
        if results.verdict.is_some_and(|verdict| verdict != Verdict::Undecided) {
            break;
        }
    }
    bar.finish_and_clear();
    output.print(&results.scorecard())
}

fn with_threads(player: &Contender, threads: Option<NonZeroU16>) -> anyhow::Result<Contender> {
    match (player.clone(), threads) {
        (player, None) => Ok(player),
        (Contender::Program { path, .. }, Some(threads)) => {
            Ok(Contender::Program { path, threads })
        }
        (Contender::Level(level), Some(_)) => {
            anyhow::bail!("Only an engine can be given threads, and {} is a level", level.id())
        }
    }
}

#[derive(Default)]
struct Results {
    tally: Tally,
    /// For whoever had the first seat in each game.
    opener: Tally,
    verdict: Option<Verdict>,
    forfeits: Vec<Forfeit>,
    /// A's moves, then B's.
    times: [Vec<Duration>; 2],
}

#[derive(Serialize)]
struct Forfeit {
    player: &'static str,
    reason: String,
}

#[derive(Serialize)]
struct Scorecard<'a> {
    #[serde(skip)]
    tally: &'a Tally,
    #[serde(skip)]
    opener: &'a Tally,
    wins: usize,
    losses: usize,
    draws: usize,
    score: f64,
    elo: Option<f64>,
    elo_error: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sprt: Option<Verdict>,
    opener_score: f64,
    forfeits: &'a [Forfeit],
    mean_move_ms: [f64; 2],
    longest_move_ms: [f64; 2],
}

impl Results {
    fn add(&mut self, Played { game, times }: Played, seat_of_a: Seat) {
        let player = |seat| usize::from(seat != seat_of_a);
        let winner = game.outcome().and_then(Outcome::winner).map(|side| game.seats.seat(side));
        let result_for = |seat| match winner {
            Some(winner) if winner == seat => Ordering::Greater,
            Some(_) => Ordering::Less,
            None => Ordering::Equal,
        };
        self.tally.add(result_for(seat_of_a));
        self.opener.add(result_for(Seat::First));
        self.forfeits.extend(winner.zip(game.forfeit_reason()).map(|(winner, reason)| Forfeit {
            player: NAMES[1 - player(winner)],
            reason: reason.to_string(),
        }));
        for (seat, times) in [Seat::First, Seat::Second].into_iter().zip(times) {
            self.times[player(seat)].extend(times);
        }
    }

    fn scorecard(&self) -> Scorecard<'_> {
        let millis = |pick: fn(&[Duration]) -> Duration| {
            self.times.each_ref().map(|times| pick(times).as_micros() as f64 / 1000.0)
        };
        Scorecard {
            tally: &self.tally,
            opener: &self.opener,
            wins: self.tally.count(Ordering::Greater),
            losses: self.tally.count(Ordering::Less),
            draws: self.tally.count(Ordering::Equal),
            score: self.tally.score(),
            elo: self.tally.elo(),
            elo_error: self.tally.elo_error(),
            sprt: self.verdict,
            opener_score: self.opener.score(),
            forfeits: &self.forfeits,
            mean_move_ms: millis(|times| {
                times.iter().sum::<Duration>() / times.len().max(1) as u32
            }),
            longest_move_ms: millis(|times| times.iter().max().copied().unwrap_or_default()),
        }
    }
}

impl fmt::Display for Scorecard<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "A: {}", self.tally)?;
        self.sprt.iter().try_for_each(|verdict| writeln!(f, "The sequential test: {verdict}"))?;
        writeln!(f, "The opener: {}", self.opener)?;
        for (index, name) in NAMES.into_iter().enumerate() {
            let (mean, longest) = (self.mean_move_ms[index], self.longest_move_ms[index]);
            writeln!(f, "{name} took {mean:.1} ms a move, and at most {longest:.1} ms")?;
        }
        self.forfeits.iter().try_for_each(|Forfeit { player, reason }| {
            writeln!(f, "{player} forfeited a game: {}", printable(reason))
        })
    }
}
