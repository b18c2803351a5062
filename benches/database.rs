//! The database at full size: `cargo bench --bench database -- FILE`, for an SGF collection with one
//! game on each line. It measures a tenth of the file, and then the whole.

use std::{
    env, fs,
    io::{BufRead, BufReader, BufWriter, Write},
    path::Path,
    time::{Duration, Instant},
};

use rand::{Rng, SeedableRng, rngs::StdRng};
use wuzi_core::{
    formats::Assumed,
    library::database::{Database, Filter, Location, Result, Sorting, Who},
    rules::{Position, Rule},
};

const SAMPLED_GAMES: usize = 300;
const PLAYERS: usize = 5000;
/// What the window asks for.
const LISTED: usize = 20;

fn main() -> anyhow::Result<()> {
    let Some(source) = env::args().skip(1).find(|argument| !argument.starts_with('-')) else {
        println!("Name an SGF collection to measure the database on");
        return Ok(());
    };
    for share in [10, 1] {
        let folder = tempfile::tempdir()?;
        let input = folder.path().join("games.sgf");
        write_with_names(Path::new(&source), share, &input)?;
        measure(&Location::in_data_folder(folder.path()), &input)?;
    }
    Ok(())
}

/// A search by name needs names to search.
fn write_with_names(source: &Path, share: usize, target: &Path) -> anyhow::Result<()> {
    let (mut output, mut rng) =
        (BufWriter::new(fs::File::create(target)?), StdRng::seed_from_u64(1));
    for line in BufReader::new(fs::File::open(source)?).lines().step_by(share) {
        let [black, white] = [(); 2].map(|()| rng.random_range(0..PLAYERS));
        let year = rng.random_range(1990..2026);
        let heading =
            format!("(;PB[Player No{black}x]PW[Player No{white}x]DT[{year}-05-01]EV[Open {year}]");
        writeln!(output, "{}", line?.replacen("(;", &heading, 1))?;
    }
    Ok(output.flush()?)
}

fn measure(location: &Location, input: &Path) -> anyhow::Result<()> {
    let (paths, start) = ([input.to_owned()], Instant::now());
    let assumed = Assumed { rule: Some(Rule::Renju), ..Assumed::default() };
    let import =
        |it: &mut Database| it.import((&paths, "all"), assumed, &Default::default(), &mut |_| {});
    let games = location.with(&mut drop, import)?.added;
    println!("{games} games\n  import: {:.1?}", start.elapsed());
    let status = fs::read_to_string("/proc/self/status")?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or_default();
    println!("  peak memory: {}", peak.trim());
    println!("  on disk: {} MB", fs::metadata(&location.file)?.len() / 1_000_000);

    let timed = |work: &dyn Fn(&Database) -> Result<()>| {
        let start = Instant::now();
        location.glance(&mut drop, work).map(|()| start.elapsed())
    };
    let mut positions = Vec::new();
    for id in (1..=games).step_by(games.div_ceil(SAMPLED_GAMES)) {
        let mut position =
            location.glance(&mut drop, |it| it.game(id as i64))?.game?.position().clone();
        positions.push(position.clone());
        while position.undo().is_some() {
            positions.push(position.clone());
        }
    }
    let of_player = Filter { player: Who::matching("no123x"), ..Filter::default() };
    let period = Filter { since: Some(20_200_000), ..Filter::default() };
    for (name, filter) in [
        ("explorer", &Filter::default()),
        ("explorer, since 2020", &period),
        ("explorer, one player", &of_player),
    ] {
        let answer = |position: &Position| {
            timed(&|database| {
                database.explore(position, filter)?;
                let ids = database.games_at(position, filter, LISTED)?;
                ids.into_iter().try_for_each(|id| database.outline(id).map(drop))
            })
        };
        print_times(name, positions.iter().map(answer).collect::<std::result::Result<_, _>>()?);
    }
    for text in ["", "no123x", "player"] {
        let filter = &Filter { player: Who::matching(text), ..Filter::default() };
        let first_screen = |_| {
            timed(&|database| {
                database.count(filter)?;
                let ids = database.find(filter, Sorting::Newest, 0..LISTED)?;
                ids.into_iter().try_for_each(|id| database.outline(id).map(drop))
            })
        };
        print_times(
            &format!("games, “{text}”"),
            (0..21).map(first_screen).collect::<std::result::Result<_, _>>()?,
        );
    }
    Ok(())
}

fn print_times(name: &str, mut times: Vec<Duration>) {
    times.sort();
    let [median, high, most] =
        [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
    println!("  {name}: median {median:.1?}, 99% {high:.1?}, most {most:.1?}, of {}", times.len());
}
