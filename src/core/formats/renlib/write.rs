use encoding_rs::{Encoding, UTF_8};

use super::*;
use crate::{
    formats::{draft::row_from_top, limits},
    game::{Game, NodeId},
    message,
    message::Message,
    rules::{Move, Size},
};

const VERSION: [u8; 2] = [3, 4];

struct Entry<'a> {
    /// `None` for a label on a point that is no next move.
    node: Option<NodeId>,
    played: Move,
    label: &'a str,
    has_sibling: bool,
    /// How many entries above it still have a sibling to come.
    nesting: usize,
}

/// Whether it has text that the code page of its library, if it came from one, cannot hold.
pub fn needs_unicode(game: &Game) -> bool {
    let notes = game.tree().all_notes().map(|(_, notes)| notes);
    let mut texts = notes.flat_map(|notes| notes.labels.values().chain([&notes.comment]));
    let code_page = game.code_page.filter(|page| page.output_encoding() != UTF_8);
    texts.any(|text| !text.is_ascii() && code_page.is_none_or(|page| page.encode(text).2))
}

pub fn write(game: &Game) -> Result<Vec<u8>, Message> {
    if game.start().size() != Size::default() {
        return Err(message!("A RenLib library can hold only a 15×15 board"));
    }
    let encoding = game.code_page.filter(|_| !needs_unicode(game)).unwrap_or(UTF_8);
    let mut bytes = [SIGNATURE, &VERSION].concat();
    bytes.resize(HEADER_LENGTH, 0xff);
    let node = Some(NodeId::ROOT);
    let mut waiting =
        vec![Entry { node, played: Move::Pass, label: "", has_sibling: false, nesting: 0 }];
    while let Some(entry) = waiting.pop() {
        let (nesting, before) = (entry.nesting + usize::from(entry.has_sibling), waiting.len());
        limits::check_nesting(nesting)?;
        waiting.extend(entry.node.into_iter().flat_map(|node| entries_after(game, node, nesting)));
        waiting[before..].reverse();
        if let Some(last) = waiting.get_mut(before) {
            last.has_sibling = false;
        }
        pack(game, &entry, waiting.len() == before, encoding, &mut bytes);
    }
    Ok(bytes)
}

/// A label belongs to the move on its point.
fn entries_after(game: &Game, node: NodeId, nesting: usize) -> impl Iterator<Item = Entry<'_>> {
    let (tree, labels) = (game.tree(), game.tree().labels(node));
    let moves = tree.children(node).map(|child| (Some(child), tree.played(child)));
    let labelled = labels.into_iter().flatten().map(|(&point, _)| Move::Place(point));
    let others = labelled.filter(move |&played| tree.child(node, played).is_none());
    moves.chain(others.map(|played| (None, played))).map(move |(node, played)| {
        let label = played.point().and_then(|point| labels?.get(&point));
        Entry { node, played, label: label.map_or("", String::as_str), has_sibling: true, nesting }
    })
}

fn pack(
    game: &Game,
    entry: &Entry,
    is_leaf: bool,
    encoding: &'static Encoding,
    bytes: &mut Vec<u8>,
) {
    let notes = entry.node.and_then(|node| game.tree().notes(node));
    let comment = notes.map_or("", |notes| &notes.comment);
    let flags = [
        (entry.has_sibling, SIBLING_FOLLOWS),
        (is_leaf, NO_CHILDREN),
        (notes.is_some_and(|notes| notes.property(MARKED).is_some()), MARK),
        (!comment.is_empty(), COMMENT),
        (entry.node.is_some_and(|node| node != NodeId::ROOT && game.bookmark == Some(node)), START),
        (entry.node.is_none(), NOT_A_MOVE),
        (!entry.label.is_empty(), EXTENSION),
    ];
    let point = entry.played.point();
    bytes.push(point.map_or(0, |at| row_from_top(Size::default(), at) << 4 | (at.column() + 1)));
    bytes.push(flags.into_iter().filter_map(|(is_set, flag)| is_set.then_some(flag)).sum());
    if !entry.label.is_empty() {
        bytes.extend([0, LABEL]);
    }
    for text in [comment, entry.label].into_iter().filter(|text| !text.is_empty()) {
        let text = text.replace('\0', "").replacen('\n', &TITLE_END.to_string(), 1);
        bytes.extend(&*encoding.encode(&text.replace('\n', "\r\n")).0);
        bytes.resize((bytes.len() + 1).next_multiple_of(2), 0);
    }
}
