use std::{
    fmt,
    fs::File,
    path::{Path, PathBuf},
    sync::atomic::AtomicBool,
};

use anyhow::{Context, ensure};
use clap::builder::RangedU64ValueParser;
use rand::{SeedableRng, rngs::StdRng};
use serde::Serialize;
use wuzi_core::{
    formats::{self, Stored},
    game::Player,
    message::{Message, printable},
    opponents::{Contender, play_game},
    tournament::{Entry, MOST_GAMES_PER_PAIR, Standing, Tournament},
};

use crate::{
    contest::{Conditions, player, progress_bar},
    output::Output,
};

#[derive(clap::Args)]
pub struct AllPlayAll {
    /// Each a level's name, or the path of a Gomocup engine
    #[arg(value_parser = player, required = true, num_args = 2.., value_name = "PLAYER")]
    players: Vec<Contender>,
    /// The games of each pair
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::from(1..=MOST_GAMES_PER_PAIR as u64))]
    games: usize,
    #[command(flatten)]
    conditions: Conditions,
    /// The event, as its games name it
    #[arg(long, default_value = "Tournament")]
    name: String,
    /// Write the crosstable to this file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write all the games to this file
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    /// Keep the tournament in this file after each game, and go on from it if it exists
    #[arg(long, value_name = "FILE")]
    keep: Option<PathBuf>,
}

pub fn run(arguments: &AllPlayAll, output: Output) -> anyhow::Result<()> {
    let AllPlayAll { players, games, conditions, name, .. } = arguments;
    let (terms, time) = (conditions.blank_game()?, conditions.move_time());
    let mut tournament = Tournament::new(name, entrants(players), *games, terms, time)?;
    if let Some(path) = arguments.keep.as_deref().filter(|path| path.exists()) {
        tournament = kept(path, &tournament).with_context(|| path.display().to_string())?;
    }
    let played = play(&mut tournament, arguments);
    // The games so far are worth having even if an engine could not be started.
    if tournament.result_count() > 0 {
        export(&tournament, arguments)?;
    }
    played?;
    output.print(&Table::of(&tournament)?)
}

/// The second with the same name is “name 2”.
fn entrants(players: &[Contender]) -> Vec<Player> {
    let mut entrants = Vec::<Player>::new();
    for mut entrant in players.iter().map(Contender::in_record) {
        let label = name_of(&entrant);
        let mut others = (2..).map(|count| format!("{label} {count}"));
        while entrants.iter().any(|earlier| earlier.label() == entrant.label()) {
            entrant.name = others.next();
        }
        entrants.push(entrant);
    }
    entrants
}

fn name_of(entrant: &Player) -> String {
    entrant.label().unwrap_or_default().to_owned()
}

fn kept(path: &Path, wanted: &Tournament) -> anyhow::Result<Tournament> {
    let kept = Tournament::read(File::open(path).map_err(formats::explain)?)?;
    ensure!(kept.is_same_event(wanted), "The file holds another tournament");
    Ok(kept)
}

/// Every pair plays the same openings. No game depends on the ones before it, so a tournament
/// that was cut short goes on as it would have.
fn play(tournament: &mut Tournament, arguments: &AllPlayAll) -> anyhow::Result<()> {
    let (conditions, schedule) = (&arguments.conditions, tournament.schedule());
    let (mut openings, mut starts) = (conditions.openings(arguments.games)?, Vec::new());
    let mut folder = conditions.game_folder()?;
    let rng = &mut StdRng::seed_from_u64(conditions.seed);
    let bar = progress_bar(tournament.pending().count())?;
    for number in 0..schedule.game_count() {
        let (pairing, mut own_rng) = (schedule.pairing(number), StdRng::from_rng(rng));
        if starts.len() == pairing.cycle / 2 {
            starts.push(openings.next(rng)?);
        }
        if tournament.result(number).is_some() {
            continue;
        }
        bar.set_message(tournament.players(number).map(name_of).join(" vs. "));
        let players = pairing.seats.map(|entrant| &arguments.players[entrant]);
        let (start, time) = (starts[pairing.cycle / 2].clone(), tournament.move_time());
        let mut game = play_game(start, players, time, &mut own_rng, &AtomicBool::new(false))?.game;
        tournament.label(&mut game, number);
        tournament.enter(number, Entry::of(&game).context("The game has not ended")?);
        write(&arguments.keep, || Ok(tournament.to_json().into()))?;
        folder.iter_mut().try_for_each(|folder| folder.keep(&game))?;
        bar.inc(1);
        // So that a file which cannot be written is found out before hours have been spent.
        if number == 0 {
            export(tournament, arguments)?;
        }
    }
    bar.finish_and_clear();
    Ok(())
}

fn export(tournament: &Tournament, arguments: &AllPlayAll) -> anyhow::Result<()> {
    write(&arguments.csv, || Ok(tournament.to_csv(name_of, Message::to_string)))?;
    write(&arguments.sgf, || tournament.to_sgf())
}

fn write(
    path: &Option<PathBuf>,
    bytes: impl FnOnce() -> Result<Vec<u8>, Message>,
) -> anyhow::Result<()> {
    let Some(path) = path else { return Ok(()) };
    formats::save_bytes(&bytes()?, path).with_context(|| path.display().to_string())
}

#[derive(Serialize)]
struct Table {
    standings: Vec<Line>,
    forfeits: Vec<Forfeit>,
}

#[derive(Serialize)]
struct Line {
    player: String,
    place: usize,
    points: f64,
    games: usize,
    sonneborn_berger: f64,
    direct_encounter: f64,
    wins: usize,
    /// In the order of the lines.
    against: Vec<Option<f64>>,
}

#[derive(Serialize)]
struct Forfeit {
    player: String,
    round: usize,
    reason: String,
}

impl Table {
    fn of(tournament: &Tournament) -> Result<Self, Message> {
        let (schedule, standings) = (tournament.schedule(), tournament.standings());
        let line = |own: &Standing| Line {
            player: name_of(&tournament.entrants()[own.entrant]),
            place: own.place,
            points: own.points,
            games: own.games,
            sonneborn_berger: own.sonneborn_berger,
            direct_encounter: own.direct_encounter,
            wins: own.wins,
            against: standings.iter().map(|other| own.against[other.entrant]).collect(),
        };
        let mut forfeits = Vec::new();
        for number in 0..schedule.game_count() {
            let Some(game) = tournament.played_game(number).transpose()? else { continue };
            let winner = game.outcome().and_then(|outcome| outcome.winner());
            forfeits.extend(winner.zip(game.forfeit_reason()).map(|(winner, reason)| Forfeit {
                player: name_of(game.seats.player(winner.other())),
                round: schedule.pairing(number).round + 1,
                reason: reason.to_string(),
            }));
        }
        Ok(Self { standings: standings.iter().map(line).collect(), forfeits })
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = self.standings.iter().map(|line| line.player.chars().count());
        let width = names.fold("Player".len(), usize::max);
        write!(f, "Place  {:width$}  Points  Games       SB  Wins ", "Player")?;
        (1..=self.standings.len()).try_for_each(|column| write!(f, " {column:>5}"))?;
        for line in &self.standings {
            let Line { player, place, points, games, sonneborn_berger: sb, wins, .. } = line;
            write!(f, "\n{place:5}  {player:width$}  {points:6.1} {games:6} {sb:8.2} {wins:5} ")?;
            for taken in &line.against {
                write!(f, " {:>5}", taken.map_or("-".to_owned(), |it| format!("{it:.1}")))?;
            }
        }
        writeln!(f)?;
        self.forfeits.iter().try_for_each(|Forfeit { player, round, reason }| {
            writeln!(f, "{player} forfeited in round {round}: {}", printable(reason))
        })
    }
}
