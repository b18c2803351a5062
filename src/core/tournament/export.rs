//! A tournament for other programs: its table as CSV, and its games as SGF.

use super::Tournament;
use crate::{
    formats::Format,
    game::Player,
    message,
    message::{Message, printable},
};

impl Tournament {
    /// The crosstable, with a column for each player in the order of the lines.
    pub fn to_csv(
        &self,
        name_of: impl Fn(&Player) -> String,
        translate: impl Fn(&Message) -> String,
    ) -> Vec<u8> {
        let lines = self.standings();
        let names = lines.iter().map(|line| as_text(&name_of(&self.entrants[line.entrant])));
        let headings = [
            message!("Place"),
            message!("Player"),
            message!("Points"),
            message!("Games"),
            message!("Sonneborn-Berger"),
            message!("Direct Encounter"),
            message!("Wins"),
        ];
        let mut rows = vec![Vec::from_iter(headings.iter().map(translate).chain(names.clone()))];
        for (line, name) in lines.iter().zip(names) {
            let (games, wins) = (line.games as f64, line.wins as f64);
            let totals = [line.points, games, line.sonneborn_berger, line.direct_encounter, wins];
            let figures = totals.map(Some).into_iter();
            let figures = figures.chain(lines.iter().map(|other| line.against[other.entrant]));
            let cells = figures.map(|figure| figure.map(|it| it.to_string()).unwrap_or_default());
            rows.push([line.place.to_string(), name].into_iter().chain(cells).collect());
        }
        // Without the mark, spreadsheets read UTF-8 in the system's old encoding.
        let mark = if rows.iter().flatten().all(|cell| cell.is_ascii()) { "" } else { "\u{feff}" };
        let mut writer = csv::Writer::from_writer(Vec::from(mark));
        rows.iter()
            .try_for_each(|row| writer.write_record(row))
            .expect("the rows are of one length");
        writer.into_inner().expect("it writes to memory")
    }

    /// Every game that has moves, in the order of the rounds.
    pub fn to_sgf(&self) -> Result<Vec<u8>, Message> {
        let mut collection = Vec::new();
        for game in self.results.keys().filter_map(|&number| self.played_game(number)) {
            collection.extend(Format::Sgf.write(&game?)?.bytes);
        }
        Ok(collection)
    }
}

/// An apostrophe keeps a spreadsheet from running a name as a formula.
fn as_text(name: &str) -> String {
    let is_formula = name.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{}", if is_formula { "'" } else { "" }, printable(name))
}
