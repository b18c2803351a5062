//! Another engine as the analyser. It is asked again and again, with twice the time each time.

use std::{
    cell::RefCell,
    path::Path,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::{Duration, Instant},
};

use super::{Findings, Inquiry, Suggestion};
use crate::{
    message,
    message::Message,
    protocol::{Allowance, Listener, Program, Report, ReportedLine},
    rules::{Move, Point, Position},
};

const FIRST_TIME: Duration = Duration::from_millis(250);
const ROUNDS: u32 = 12;
const GRACE: Duration = Duration::from_secs(3);

pub fn analyse(
    path: &Path,
    inquiry: &Inquiry,
    stop: &AtomicBool,
    report: &mut dyn FnMut(Findings),
) -> Findings {
    let (mut latest, said) = (Findings::default(), RefCell::new(None));
    let listener = &mut Listener { stop, hear: &mut |words| _ = said.replace(Some(words)) };
    let mut speaks_yixin = true;
    let outcome = start(path, &inquiry.position, listener).and_then(|mut program| {
        for round in 0..ROUNDS {
            let (allowance, asked) = (
                Allowance { time: FIRST_TIME * (1 << round), grace: GRACE, clock: None },
                Instant::now(),
            );
            let (position, wanted) = (&inquiry.position, (inquiry.lines, &inquiry.excluded[..]));
            let (point, told) = match speaks_yixin
                .then(|| program.ask_for_lines(position, wanted, allowance, listener))
            {
                Some(Err(_)) if round == 0 && !stop.load(Relaxed) => {
                    (speaks_yixin, program) = (false, start(path, position, listener)?);
                    continue;
                }
                Some(answer) => answer?,
                None if inquiry.excluded.is_empty() => {
                    (program.ask(position, allowance, listener)?, Report::default())
                }
                None => return Err(message!("This engine cannot leave moves out")),
            };
            let remark = said.take().filter(|_| told.lines.is_empty());
            let Report { depth, nodes, .. } = told;
            let lines = suggestions(position, point, told);
            latest = Findings { depth, nodes, elapsed: asked.elapsed(), lines, remark };
            if latest.lines.iter().all(|line| line.win_in.is_some()) {
                break;
            }
            report(latest.clone());
        }
        Ok(())
    });
    Findings { remark: outcome.err().or(latest.remark), ..latest }
}

fn start(path: &Path, position: &Position, listener: &mut Listener) -> Result<Program, Message> {
    let mut program = Program::launch(path)?;
    program.start(position, listener).map(|()| program)
}

/// Each as far as it can be played, and that of the chosen move first.
fn suggestions(position: &Position, chosen: Point, report: Report) -> Vec<Suggestion> {
    let bare = ReportedLine { points: vec![chosen], ..ReportedLine::default() };
    let mut all: Vec<Suggestion> = Vec::new();
    for ReportedLine { mut points, chance, win_in } in report.lines.into_values().chain([bare]) {
        let mut end = position.clone();
        points.truncate(points.iter().take_while(|&&at| end.play(Move::Place(at)).is_ok()).count());
        if points.first().is_some_and(|&first| all.iter().all(|other| other.first() != first)) {
            // Only a proof is shown as a certainty.
            let proved = win_in.map(|plies| f64::from(plies > 0));
            let chance = proved.or(chance.map(|chance| chance.clamp(0.001, 0.999)));
            all.push(Suggestion { points, chance, win_in });
        }
    }
    all.sort_by_key(|line| line.first() != chosen);
    all
}
