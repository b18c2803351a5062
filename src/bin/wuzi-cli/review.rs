use std::{fmt, num::NonZeroU64, path::PathBuf, sync::atomic::AtomicBool, time::Duration};

use anyhow::{Context, ensure};
use indicatif::ProgressBar;
use serde::Serialize;
use wuzi_core::{
    coach::review::{
        Effort, advice, positions, reason, review_game, ruling_words, turning_point,
        write_with_review,
    },
    engine::percent,
    formats::{self, Format},
    game::{Course, Judgement, Ruling, Verdict},
    message::Message,
    rules::{Move, Position, Side},
};

use crate::{input::Input, output::Output};

#[derive(clap::Args)]
pub struct Review {
    #[command(flatten)]
    input: Input,
    /// How long to search for each move; doubtful moves get what the plain ones leave
    #[arg(long, value_name = "MS", default_value = "250")]
    time: u64,
    /// How many nodes instead, on one thread; the result is then the same on every machine
    #[arg(long, value_name = "N", conflicts_with = "time")]
    nodes: Option<NonZeroU64>,
    /// Also write the game as SGF, with the review as its comments
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
}

#[derive(Serialize)]
struct AnnotatedGame {
    /// The number of the move, counted from 1.
    turning_point: Option<usize>,
    moves: Vec<AnnotatedMove>,
}

#[derive(Clone, Serialize)]
struct AnnotatedMove {
    r#move: String,
    side: Side,
    verdict: Verdict,
    win_chance: f64,
    best: String,
    reason: String,
    advice: Option<String>,
    win_before: Vec<String>,
    loss_after: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    opening: Vec<AnnotatedStep>,
}

#[derive(Clone, Serialize)]
struct AnnotatedStep {
    step: String,
    verdict: Verdict,
    win_chance: f64,
    best: String,
    text: String,
}

pub fn run(arguments: &Review, output: Output) -> anyhow::Result<()> {
    let mut game = arguments.input.read()?;
    let overwrites_input = arguments.sgf.as_ref().is_some_and(|path| arguments.input.is_at(path));
    ensure!(!overwrites_input, "The review is not written over its input, so give another name");
    let effort = match arguments.nodes {
        Some(nodes) => Effort::Nodes(nodes.get()),
        None => Effort::Time(Duration::from_millis(arguments.time)),
    };
    let bar = ProgressBar::new(100);
    let show_progress = &mut |_, done: f64| bar.set_position((done * 100.0) as u64);
    let judgements =
        review_game(game.position(), game.course(), effort, &AtomicBool::new(false), show_progress)
            .expect("nothing stops the review");
    bar.finish_and_clear();

    let mut moves: Vec<AnnotatedMove> = Vec::new();
    for (before, judged) in positions(game.position()).zip(&judgements) {
        // Finding the words for each of a long run of passes would take minutes.
        let repeats = matches!(&judgements[..moves.len()], [.., same, between]
            if same == judged && [same.played, between.played] == [Move::Pass; 2]);
        let earlier = repeats.then(|| moves[moves.len() - 2].clone());
        moves.push(earlier.unwrap_or_else(|| AnnotatedMove::new(&before, judged, game.course())));
    }
    let turning_point = turning_point(game.position(), &judgements).map(|index| index + 1);
    if let Some(path) = &arguments.sgf {
        game.set_review(judgements);
        let written = write_with_review(&game, Format::Sgf, Message::to_string);
        written
            .and_then(|it| formats::save_bytes(&it.bytes, path))
            .context(path.display().to_string())?;
    }
    output.print(&AnnotatedGame { turning_point, moves })
}

impl AnnotatedMove {
    fn new(before: &Position, judged: &Judgement, course: &Course) -> Self {
        let step = |ruling: &Ruling| {
            Some(AnnotatedStep {
                step: ruling.played.to_string(),
                verdict: ruling.verdict,
                win_chance: ruling.win_chance,
                best: ruling.best.to_string(),
                text: ruling_words(course, before.moves().len(), ruling, Side::name)?.to_string(),
            })
        };
        Self {
            r#move: judged.played.to_string(),
            side: before.mover(before.moves().len()),
            verdict: judged.verdict,
            win_chance: judged.win_chance,
            best: judged.best.to_string(),
            reason: reason(before, judged).to_string(),
            advice: advice(before, judged).map(|advice| advice.to_string()),
            win_before: judged.win_before.iter().map(ToString::to_string).collect(),
            loss_after: judged.loss_after.iter().map(ToString::to_string).collect(),
            opening: judged.rulings.iter().filter_map(step).collect(),
        }
    }
}

impl fmt::Display for AnnotatedGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.moves.is_empty() {
            return writeln!(f, "The game has no moves");
        }
        if let Some(number) = self.turning_point {
            let AnnotatedMove { r#move, side, reason, win_before, loss_after, .. } =
                &self.moves[number - 1];
            writeln!(f, "The turning point is move {number}, {} {move}: {reason}", side.name())?;
            if let Some(line) = [loss_after, win_before].into_iter().find(|line| !line.is_empty()) {
                writeln!(f, "The forced win: {}", line.join(" "))?;
            }
            writeln!(f)?;
        }
        writeln!(f, "Each chance is that of the side that moved.")?;
        (1..)
            .zip(&self.moves)
            .try_for_each(|(number, annotated)| writeln!(f, "{number:>3}. {annotated}"))
    }
}

impl fmt::Display for AnnotatedMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { r#move, side, verdict, win_chance, reason, advice, .. } = self;
        let (side, percent, verdict) = (side.name(), percent(*win_chance), verdict.name());
        write!(f, "{side} {move:<4} {percent:>3}%  {verdict:<10}  {reason}")?;
        advice.iter().try_for_each(|advice| write!(f, ". {advice}"))?;
        self.opening.iter().try_for_each(|step| write!(f, "\n       {}", step.text))
    }
}
