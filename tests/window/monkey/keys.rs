//! The keysyms of keys, by the names that xdotool gives them.

#[rustfmt::skip]
const NAMED: &[(&str, u32)] = &[
    ("space", 0x20), ("BackSpace", 0xff08), ("Tab", 0xff09), ("Return", 0xff0d), ("Escape", 0xff1b),
    ("Home", 0xff50), ("Left", 0xff51), ("Up", 0xff52), ("Right", 0xff53), ("Down", 0xff54),
    ("Page_Up", 0xff55), ("Page_Down", 0xff56), ("End", 0xff57), ("F1", 0xffbe), ("F9", 0xffc6),
    ("F10", 0xffc7), ("shift", 0xffe1), ("ctrl", 0xffe3), ("alt", 0xffe9), ("Delete", 0xffff),
];

/// Those of a chord such as `ctrl+shift+s`.
pub fn of_chord(chord: &str) -> Vec<u32> {
    let of_key = |key: &str| match NAMED.iter().find(|(name, _)| *name == key) {
        Some(&(_, keysym)) => keysym,
        None => of_letter(key.parse().unwrap_or_else(|_| panic!("no key is named {key}"))),
    };
    chord.split('+').map(of_key).collect()
}

pub fn of_letter(letter: char) -> u32 {
    match letter {
        '\n' => of_chord("Return")[0],
        _ => letter.into(),
    }
}
