//! The board's colours.

/// Red, green and blue, as `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub u32);

impl Colour {
    pub const BLACK: Self = Self(0x000000);
    pub const WHITE: Self = Self(0xffffff);

    pub fn channels(self) -> [f64; 3] {
        [16, 8, 0].map(|shift| f64::from(self.0 >> shift & 0xff) / 255.0)
    }

    pub fn set(self, cr: &cairo::Context, alpha: f64) {
        let [red, green, blue] = self.channels();
        cr.set_source_rgba(red, green, blue, alpha);
    }

    pub fn add_stop(self, gradient: &cairo::Gradient, offset: f64, alpha: f64) {
        let [red, green, blue] = self.channels();
        gradient.add_color_stop_rgba(offset, red, green, blue, alpha);
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Theme {
    pub slab: Colour,
    /// The colour of the wood's growth rings, if the slab is wood.
    pub grain: Option<Colour>,
    pub lines: Colour,
    /// Flat themes have no shading or shadows, and outline their stones.
    pub flat: bool,
    /// For the keyboard's cursor and a hint.
    pub accent: Colour,
    /// For forbidden points.
    pub warning: Colour,
    /// For the winning line.
    pub victory: Colour,
}

/// By its word in the settings.
pub fn with_id(id: &str) -> &'static Theme {
    match id {
        "paper" => &PAPER,
        "slate" => &SLATE,
        "high-contrast" => &HIGH_CONTRAST,
        _ => &WOOD,
    }
}

pub const WOOD: Theme = Theme {
    slab: Colour(0xebc384),
    grain: Some(Colour(0xb87a35)),
    lines: Colour(0x4a3115),
    flat: false,
    accent: Colour(0x0b47a8),
    warning: Colour(0xb3151f),
    victory: Colour(0xe8431a),
};

pub const PAPER: Theme = Theme {
    slab: Colour(0xf1ecdf),
    grain: None,
    lines: Colour(0x4f657e),
    flat: false,
    accent: Colour(0x1a5fb4),
    warning: Colour(0xc01c28),
    victory: Colour(0xe8431a),
};

pub const SLATE: Theme = Theme {
    slab: Colour(0x4b5c69),
    grain: None,
    lines: Colour(0xb4c3ce),
    flat: false,
    accent: Colour(0x8fe3ff),
    warning: Colour(0xffa69e),
    victory: Colour(0xffd23f),
};

pub const HIGH_CONTRAST: Theme = Theme {
    slab: Colour(0xffe680),
    grain: None,
    lines: Colour::BLACK,
    flat: true,
    accent: Colour(0x0030c0),
    warning: Colour(0xb00000),
    victory: Colour(0xe00000),
};
