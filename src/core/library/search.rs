//! Finding a comment.

use crate::game::{NodeId, Tree};

/// The nodes whose comments have every word of the query, in either case. They are in order.
pub fn commented(tree: &Tree, query: &str) -> Vec<NodeId> {
    let query = query.to_lowercase();
    let is_match = |comment: String| query.split_whitespace().all(|word| comment.contains(word));
    let comments = tree.all_notes().filter(|(_, notes)| !notes.comment.is_empty());
    comments
        .filter_map(|(node, notes)| is_match(notes.comment.to_lowercase()).then_some(node))
        .collect()
}
