//! Sentences for players, kept apart from their language until they are shown.

use std::fmt;

/// Builds a [`Message`] from an English template and the values of its `{placeholders}`.
#[macro_export]
macro_rules! message {
    ($template:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::message::Message::new($template)$(.with(stringify!($name), $value))*
    };
}

/// An English template, which is also the key to its translations, and what fills it.
///
/// It displays in English. Every error that a player can meet is one of these.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    template: &'static str,
    values: Vec<(&'static str, Value)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Value {
    Text(String),
    Message(Message),
}

impl Message {
    pub fn new(template: &'static str) -> Self {
        Self { template, values: Vec::new() }
    }

    /// Text that is the same in every language, such as a person's name.
    pub fn verbatim(text: impl fmt::Display) -> Self {
        Self::new("{text}").with("text", text)
    }

    /// Fills `{name}` with text that is the same in every language.
    pub fn with(mut self, name: &'static str, value: impl fmt::Display) -> Self {
        self.values.push((name, Value::Text(value.to_string())));
        self
    }

    /// Fills `{name}` with a message that is translated along with this one.
    pub fn with_message(mut self, name: &'static str, message: Message) -> Self {
        self.values.push((name, Value::Message(message)));
        self
    }

    pub fn render(&self, translate: &impl Fn(&'static str) -> String) -> String {
        let template = translate(self.template);
        // One pass over the template, so that braces in a player's name stay as they are.
        let mut pieces = template.split('{');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let filled = piece.split_once('}').and_then(|(name, rest)| {
                let (_, value) = self.values.iter().find(|(known, _)| *known == name)?;
                Some(match value {
                    Value::Text(value) => format!("{value}{rest}"),
                    Value::Message(inner) => inner.render(translate) + rest,
                })
            });
            text += &filled.unwrap_or_else(|| format!("{{{piece}"));
        }
        text
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.render(&str::to_owned))
    }
}

impl std::error::Error for Message {}

/// The start of some input, short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    shorten(text, 24)
}

pub fn shorten(text: &str, most_characters: usize) -> String {
    match text.char_indices().nth(most_characters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// The text with control characters spelled out, so that it stays on one line and cannot steer
/// a terminal.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn braces_in_a_value_are_not_filled_again() {
        let message = Message::new("{a} beats {b}").with("a", "{b}").with("b", "{a");
        assert_eq!(message.to_string(), "{b} beats {a");
    }

    #[test]
    fn a_translation_may_reorder_values_and_reaches_inner_messages() {
        let message =
            Message::new("{n}: {why}").with("n", 3).with_message("why", Message::new("taken"));
        let translate =
            |template| if template == "taken" { "занято" } else { "{why} ({n})" }.into();
        assert_eq!(message.render(&translate), "занято (3)");
    }

    #[test]
    fn control_characters_are_spelled_out() {
        assert_eq!(printable("五\n\u{1b}[2J"), "五\\n\\u{1b}[2J");
    }
}
