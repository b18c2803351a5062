//! A large study is kept as its edited part, with a link to the file that has the rest.

use serde::{Deserialize, Serialize};
use wuzi_core::{
    formats,
    game::{Excerpt, Game, Keys, Part},
    message,
    message::Message,
};

use crate::app::controller::source::{LEAST_LIBRARY, Loaded, Provenance, SourceFile};

const LINK_KEY: &str = "library";
/// More would be slow to write after every edit.
pub const MOST_MOVES_TO_KEEP: usize = 10_000;

#[derive(Serialize, Deserialize)]
struct Link {
    #[serde(flatten)]
    source: SourceFile,
    ends: Vec<String>,
}

pub fn is_library(game: &Game) -> bool {
    game.is_study() && game.tree().move_count() > LEAST_LIBRARY
}

/// What is kept in place of the game, if it is a library that has not strayed far from its file.
pub fn excerpt(game: &Game, source: Option<&SourceFile>) -> Option<Game> {
    let source = source.filter(|_| is_library(game))?.clone();
    let Excerpt { mut game, ends } = game.excerpt(MOST_MOVES_TO_KEEP)?;
    let link = Link { source, ends: ends.iter().map(|line| formats::move_text(line)).collect() };
    game.unknown_keys
        .add(Part::Whole, Keys::from_iter([(LINK_KEY.into(), serde_json::to_value(link).ok()?)]));
    Some(game)
}

/// The whole library if this is an excerpt, or else what was loaded. An excerpt whose library cannot
/// be had stays as it is, link and all.
pub fn completed(mut loaded: Loaded) -> Loaded {
    let keys = loaded.game.game().unknown_keys.of(Part::Whole);
    let Some(link) = keys.get(LINK_KEY).and_then(|link| Link::deserialize(link).ok()) else {
        return loaded;
    };
    let naming = |warning: Message| warning.with("path", link.source.path.display());
    match lay_over(loaded.game.game(), &link) {
        Ok(mut whole) => {
            if whole.source.as_ref().is_some_and(|now| now.digest != link.source.digest) {
                let warning = message!(
                    "{path} has changed since these edits were made. They are added to it, but nothing is deleted from it."
                );
                whole.warnings.push(naming(warning));
            }
            whole
        }
        Err(cause) => {
            let warning =
                message!("Only the edited lines are here, since the rest is in {path}: {cause}");
            loaded.warnings.push(naming(warning).with_message("cause", cause));
            Loaded { provenance: Provenance::Copy, source: None, ..loaded }
        }
    }
}

fn lay_over(part: &Game, link: &Link) -> Result<Loaded, Message> {
    let rule = (!part.rule_is_guessed).then_some(part.start().rule());
    let Loaded { game, provenance, source, .. } = link.source.read_again(rule, part.start())?;
    let line = |text: &String| text.split_whitespace().map(|name| name.parse().ok()).collect();
    let excerpt = Excerpt { game: part.clone(), ends: link.ends.iter().filter_map(line).collect() };
    let is_unchanged = source.as_ref().is_some_and(|now| now.digest == link.source.digest);
    let whole = excerpt.laid_over(game.into(), is_unchanged).ok_or_else(|| {
        message!("The other file has another board size, or starts from other stones")
    })?;
    Ok(Loaded { game: whole.try_into()?, provenance, source, warnings: Vec::new() })
}
