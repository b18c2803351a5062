use super::tokens::{Token, Tokens, unescape};
use crate::{
    formats::{
        Assumed, Opened,
        draft::{Draft, Tip, from_top_left, given, not_a_point, settle, square},
        limits,
        omissions::SkippedProperties,
    },
    game::{Concession, NodeId, at_move},
    message,
    message::Message,
    rules::{Board, Move, Point, Position, Rule, Side, Size},
};

/// Names of opening rules that are played under renju.
const RENJU_HINTS: [&str; 8] =
    ["renju", "rif", "soosyrv", "yamaguchi", "taraguchi", "sakata", "连珠", "連珠"];

/// These describe the file and how to display it, not the game.
const ABOUT_THE_FILE: [&str; 5] = ["GM", "FF", "CA", "AP", "ST"];
/// These judge a move without a value. Any other property that is blank says nothing.
const WITHOUT_VALUE: [&str; 3] = ["DO", "IT", "KO"];

pub fn read(text: &str, assumed: Assumed) -> Result<Opened, Message> {
    let info = Info::of(text);
    let size = info.size(assumed)?;
    let mut reader = Reader {
        info: &info,
        skipped: SkippedProperties::default(),
        draft: Draft::default(),
        setup: Board::new(size),
        first_to_move: None,
        tip: Some(Tip::START),
        forks: Vec::new(),
        head: NodeId::ROOT,
        on_main_line: true,
    };
    for token in Tokens::new(text) {
        reader.take(token)?;
    }
    let Reader { mut draft, setup, first_to_move, forks, head, mut skipped, .. } = reader;
    if !forks.is_empty() {
        let number = draft.tree.path_to(head).len() + 1;
        draft.warn(at_move(number, message!("The file is damaged: it ends too soon")));
    }
    let start =
        Position::from_setup(info.rule(assumed), setup, first_to_move.unwrap_or(Side::Black))?;

    let mut opened = draft.finish(start, head);
    let game = &mut opened.game;
    [game.seats.players[0].name, game.seats.players[1].name, game.date, game.event] =
        ["PB", "PW", "DT", "EV"].map(|name| info.text(name));
    if let Some(result) = info.text("RE")
        && !concession(&result).is_some_and(|stated| settle(game, stated))
    {
        skipped.add("RE");
    }
    if info.text("RU").is_some() && info.stated_rule().is_none() {
        skipped.add("RU");
    }
    opened.omissions.extend(skipped.omission());
    Ok(opened)
}

/// The first value of each property that describes the game as a whole.
struct Info<'a>([Option<&'a str>; Info::NAMES.len()]);

impl<'a> Info<'a> {
    const NAMES: [&'static str; 10] = ["GM", "SZ", "KM", "HA", "RU", "PB", "PW", "DT", "EV", "RE"];

    fn of(text: &'a str) -> Self {
        let mut values = [None; Info::NAMES.len()];
        for token in Tokens::new(text).take_while(|token| !matches!(token, Token::Close)) {
            if let Token::Value { name, raw } = token
                && let Some(index) = Self::index(name)
            {
                values[index].get_or_insert(raw);
            }
        }
        Self(values)
    }

    fn index(name: &str) -> Option<usize> {
        Self::NAMES.iter().position(|known| known.eq_ignore_ascii_case(name))
    }

    fn raw(&self, name: &str) -> Option<&str> {
        self.0[Self::index(name)?].map(str::trim)
    }

    fn text(&self, name: &str) -> Option<String> {
        given(&unescape(self.0[Self::index(name)?]?))
    }

    /// Whether this is the value that was taken for the game. Komi and handicap only tell Go from
    /// five in a row, so all but a zero is lost.
    fn covers(&self, name: &str, raw: &str) -> bool {
        if is_among(name, &["KM", "HA"]) {
            return raw.trim().parse() == Ok(0.0);
        }
        self.raw(name) == Some(raw.trim())
    }

    fn size(&self, assumed: Assumed) -> Result<Size, Message> {
        let size = self.raw("SZ").filter(|size| !size.is_empty());
        // Five-in-a-row programs also write GM[1], so that alone does not mean Go.
        if self.raw("GM") == Some("1")
            && size.is_none_or(|size| size == "19")
            && self.raw("KM").or(self.raw("HA")).is_some()
        {
            return Err(message!("This is a record of a game of Go"));
        }
        let Some(size) = size else { return Ok(assumed.size.unwrap_or_default()) };
        let (width, height) = size.split_once(':').unwrap_or((size, size));
        square(width, height)
    }

    fn stated_rule(&self) -> Option<Rule> {
        match self.raw("RU")?.to_lowercase().as_str() {
            // The numbers of the Gomocup protocol.
            "0" => Some(Rule::Freestyle),
            "1" => Some(Rule::Standard),
            "4" => Some(Rule::Renju),
            "9" => Some(Rule::Caro),
            name => name.parse().ok(),
        }
    }

    fn rule(&self, assumed: Assumed) -> Rule {
        let text = self.raw("RU").unwrap_or_default().to_lowercase();
        let hinted = RENJU_HINTS.iter().any(|hint| text.contains(hint)).then_some(Rule::Renju);
        self.stated_rule().or(assumed.rule).or(hinted).unwrap_or_default()
    }
}

fn is_among(name: &str, names: &[&str]) -> bool {
    names.iter().any(|known| known.eq_ignore_ascii_case(name))
}

fn has_content(name: &str, raw: &str) -> bool {
    let is_blank = matches!(raw.trim(), "" | "?");
    !is_among(name, &ABOUT_THE_FILE) && (!is_blank || is_among(name, &WITHOUT_VALUE))
}

fn concession(result: &str) -> Option<Concession> {
    let result = result.trim().to_uppercase();
    let (loser, reason) = match (result.as_str(), result.split_once('+')) {
        ("0" | "DRAW" | "和棋" | "和", _) => return Some(Concession::DrawAgreed),
        ("黑胜" | "黑勝", _) => (Side::White, ""),
        ("白胜" | "白勝", _) => (Side::Black, ""),
        (_, Some((winner, reason))) => (side(winner)?.other(), reason),
        _ => return None,
    };
    Some(match reason {
        "R" | "RESIGN" => Concession::Resigned(loser),
        "T" | "TIME" => Concession::OutOfTime(loser),
        "F" | "FORFEIT" => Concession::Forfeited(loser),
        _ => Concession::Unexplained(loser),
    })
}

fn side(letter: &str) -> Option<Side> {
    match letter.trim() {
        "B" | "b" => Some(Side::Black),
        "W" | "w" => Some(Side::White),
        _ => None,
    }
}

struct Reader<'a> {
    info: &'a Info<'a>,
    skipped: SkippedProperties,
    draft: Draft,
    setup: Board,
    first_to_move: Option<Side>,
    tip: Option<Tip>,
    /// Where each open parenthesis began.
    forks: Vec<Option<Tip>>,
    /// The main line is all that comes before the first closing parenthesis.
    head: NodeId,
    on_main_line: bool,
}

impl Reader<'_> {
    fn take(&mut self, token: Token) -> Result<(), Message> {
        match token {
            Token::Open => {
                limits::check_nesting(self.forks.len())?;
                self.forks.push(self.tip);
            }
            Token::Close => (self.tip, self.on_main_line) = (self.forks.pop().flatten(), false),
            Token::Value { name, raw } => self.property(name, raw)?,
        }
        if let Some(tip) = self.tip.filter(|_| self.on_main_line) {
            self.head = tip.node;
        }
        Ok(())
    }

    fn property(&mut self, name: &str, raw: &str) -> Result<(), Message> {
        let Some(tip) = self.tip else { return Ok(()) };
        let is = |known: &str| name.eq_ignore_ascii_case(known);
        let is_at_start = self.draft.tree.move_count() == 0;
        let stones = [("AB", Some(Side::Black)), ("AW", Some(Side::White)), ("AE", None)]
            .into_iter()
            .find(|(known, _)| is(known));
        match (side(name), stones) {
            (Some(side), _) => self.play(tip, side, raw.trim())?,
            (_, Some((_, stone))) if is_at_start => self.set_up(raw.trim(), stone)?,
            (_, Some(_)) => {
                self.tip = self.draft.extend(
                    self.tip,
                    Err(message!("Stones are set up in the middle of the game")),
                )?;
            }
            _ if is("PL") && is_at_start => self.first_to_move = side(raw),
            _ if is("C") => self.draft.tree.add_comment(tip.node, &unescape(raw)),
            _ if is("LB") => match self.label(raw) {
                Some((point, text)) => self.draft.tree.set_label(tip.node, point, text),
                None => self.skip(name, raw),
            },
            _ => self.skip(name, raw),
        }
        Ok(())
    }

    fn label(&self, raw: &str) -> Option<(Point, String)> {
        let (letters, text) = raw.split_once(':')?;
        Some((self.point(letters).ok()?, unescape(text)))
    }

    fn skip(&mut self, name: &str, raw: &str) {
        if has_content(name, raw) && !self.info.covers(name, raw) {
            self.skipped.add(if name.is_empty() { "[]" } else { name });
        }
    }

    fn play(&mut self, tip: Tip, side: Side, raw: &str) -> Result<(), Message> {
        let first = *self.first_to_move.get_or_insert(side);
        if (side == first) != tip.length.is_multiple_of(2) {
            self.draft.warn(at_move(
                tip.length + 1,
                message!("One side moves twice, so a pass is put between"),
            ));
            self.tip = self.draft.extend(self.tip, Ok(Move::Pass))?;
        }
        // On a larger board, `tt` is a point.
        let is_pass =
            raw.is_empty() || raw.eq_ignore_ascii_case("tt") && self.setup.size().lines() <= 19;
        let played = if is_pass { Ok(Move::Pass) } else { self.point(raw).map(Move::Place) };
        self.tip = self.draft.extend(self.tip, played)?;
        Ok(())
    }

    /// The value is a point, or two corners of a rectangle.
    fn set_up(&mut self, raw: &str, stone: Option<Side>) -> Result<(), Message> {
        if raw.is_empty() {
            return Ok(());
        }
        let (from, to) = raw.split_once(':').unwrap_or((raw, raw));
        let in_setup = |cause| message!("Set-up stones: {cause}").with_message("cause", cause);
        let (from, to) = (self.point(from).map_err(in_setup)?, self.point(to).map_err(in_setup)?);
        let (size, span) = (self.setup.size(), |one: u8, other: u8| {
            i32::from(one.min(other))..=i32::from(one.max(other))
        });
        for row in span(from.row(), to.row()) {
            for point in
                span(from.column(), to.column()).filter_map(|column| size.point(column, row))
            {
                self.setup.remove(point);
                stone.map_or(Ok(()), |side| self.setup.put(point, side))?;
            }
        }
        Ok(())
    }

    fn point(&self, letters: &str) -> Result<Point, Message> {
        let index = |letter: u8| i32::from(letter.to_ascii_lowercase()) - i32::from(b'a');
        match *letters.as_bytes() {
            [column, row] => from_top_left(self.setup.size(), index(column), index(row)),
            _ => None,
        }
        .ok_or_else(|| not_a_point(letters))
    }
}
