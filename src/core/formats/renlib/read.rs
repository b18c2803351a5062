use super::*;
use crate::{
    formats::{
        Assumed, Encoding, Format, Opened,
        draft::{Draft, Tip, from_top_left, not_a_point},
        encoding, limits,
    },
    game::NodeId,
    message,
    message::Message,
    rules::{Move, Point, Position, Size},
};

pub fn recognise(bytes: &[u8], named: Option<Format>) -> Option<Format> {
    let counts_its_moves =
        bytes.first().is_some_and(|&count| usize::from(count) + 1 == bytes.len());
    match named {
        _ if bytes.starts_with(SIGNATURE) => Some(Format::RenLib),
        Some(Format::RenLib | Format::Pos) => named,
        None if counts_its_moves && bytes[0] < 0xfe && str::from_utf8(bytes).is_err() => {
            Some(Format::Pos)
        }
        _ => None,
    }
}

fn start(assumed: Assumed) -> Position {
    Position::new(assumed.rule.unwrap_or_default(), Size::default())
}

fn place(byte: u8, column: i32, row: u8) -> Result<Move, Message> {
    from_top_left(Size::default(), column, row.into())
        .map(Move::Place)
        .ok_or_else(|| not_a_point(&format!("{byte:#04x}")))
}

pub fn read_position(bytes: &[u8], assumed: Assumed) -> Result<Opened, Message> {
    let (&count, moves) = bytes
        .split_first()
        .filter(|_| bytes.len() <= 256)
        .ok_or_else(|| message!("This is not a RenLib file"))?;
    let has_more = moves.len() > count.into();
    let moves = (0..usize::from(count)).map(|index| match moves.get(index) {
        Some(&POS_PASS) => Ok(Move::Pass),
        Some(&byte) => place(byte, (byte % 15).into(), byte / 15),
        None => Err(message!("The file is damaged: it ends too soon")),
    });
    let mut opened = Draft::of_line(start(assumed), moves)?;
    opened.game.rule_is_guessed = assumed.rule.is_none();
    opened.omissions.extend(has_more.then(|| message!("What follows the last move is left out")));
    Ok(opened)
}

/// Text whose encoding can be told only when all of it has been seen.
struct Note<'a> {
    node: NodeId,
    /// The point of a label; a comment has none.
    point: Option<Point>,
    text: &'a [u8],
}

pub fn read_library(bytes: &[u8], assumed: Assumed) -> Result<Opened, Message> {
    let mut rest = match bytes.get(HEADER_LENGTH..) {
        Some(nodes) if bytes.starts_with(SIGNATURE) => nodes,
        _ if bytes.first() == Some(&CENTRE) => bytes,
        _ => return Err(message!("This is not a RenLib file")),
    };
    let (mut draft, mut notes, mut forks) = (Draft::default(), Vec::new(), Vec::new());
    let (mut parent, mut is_first, mut opens_at) = (Some(Tip::START), true, NodeId::ROOT);
    while let Some(node) = PackedNode::take(&mut rest) {
        if node.flags & SIBLING_FOLLOWS != 0 {
            forks.push(parent);
            limits::check_nesting(forks.len())?;
        }
        let played = match node.point {
            0 => Ok(Move::Pass),
            byte => place(byte, i32::from(byte & 0xf) - 1, byte >> 4),
        };
        // A label names a move, and shows in the position from which that move is made.
        if let (Some(tip), Ok(Move::Place(point)), [_, ..]) = (parent, &played, node.label) {
            notes.push(Note { node: tip.node, point: Some(*point), text: node.label });
        }
        let is_root = std::mem::take(&mut is_first) && node.point == 0;
        let tip = if is_root || node.flags & NOT_A_MOVE != 0 {
            parent
        } else {
            draft.extend(parent, played)?
        };
        if let (Some(tip), [_, ..]) = (tip, node.comment) {
            notes.push(Note { node: tip.node, point: None, text: node.comment });
        }
        if let Some(tip) = tip.filter(|_| node.flags & NOT_A_MOVE == 0) {
            opens_at = if node.flags & START != 0 { tip.node } else { opens_at };
            if node.flags & MARK != 0 {
                draft
                    .tree
                    .annotate(tip.node, |it| it.properties = vec![(MARKED.into(), "1".into())]);
            }
        }
        parent = if node.flags & NO_CHILDREN == 0 {
            tip
        } else {
            forks.pop().unwrap_or(Some(Tip::START))
        };
    }
    let all_text = || notes.iter().map(|note| note.text).collect::<Vec<_>>().join(&b'\n');
    let encoding = assumed.encoding.unwrap_or_else(|| encoding::guess(&all_text()));
    add_notes(&mut draft, &notes, encoding);
    let head = draft.tree.line_from(NodeId::ROOT).last().unwrap_or(NodeId::ROOT);
    let opens_after = draft.tree.moves_to(opens_at);
    let mut opened = draft.finish(start(assumed), head);
    let game = &mut opened.game;
    game.bookmark = Some(game.tree().furthest_along(&opens_after));
    (game.rule_is_guessed, game.code_page) = (assumed.rule.is_none(), Some(encoding));
    Ok(opened)
}

fn add_notes(draft: &mut Draft, notes: &[Note], encoding: &'static Encoding) {
    for note in notes {
        let text = encoding
            .decode_without_bom_handling(note.text)
            .0
            .replace("\r\n", "\n")
            .replace(TITLE_END, "\n");
        match note.point {
            Some(point) => draft.tree.set_label(note.node, point, text),
            None => draft.tree.add_comment(note.node, text.trim()),
        }
    }
}

struct PackedNode<'a> {
    point: u8,
    flags: u8,
    comment: &'a [u8],
    label: &'a [u8],
}

impl<'a> PackedNode<'a> {
    fn take(rest: &mut &'a [u8]) -> Option<Self> {
        let [point, flags] = take_pair(rest)?;
        let [_, extension] = if flags & EXTENSION != 0 { take_pair(rest)? } else { [0; 2] };
        let comment = match (flags & COMMENT != 0, flags & OLD_COMMENT != 0) {
            (true, _) => take_text(rest, |byte| byte == 0),
            (_, true) => take_text(rest, |byte| byte == 0 || !byte.is_ascii()),
            _ => &[],
        };
        let label = if extension & LABEL != 0 { take_text(rest, |byte| byte == 0) } else { &[] };
        Some(Self { point, flags, comment, label })
    }
}

fn take_pair(rest: &mut &[u8]) -> Option<[u8; 2]> {
    rest.split_off(..2)?.try_into().ok()
}

/// Text is padded to an even length, its terminator included.
fn take_text<'a>(rest: &mut &'a [u8], is_end: fn(u8) -> bool) -> &'a [u8] {
    let text = rest.split(|&byte| is_end(byte)).next().unwrap_or_default();
    *rest = rest.get((text.len() + 1).next_multiple_of(2)..).unwrap_or_default();
    text
}
