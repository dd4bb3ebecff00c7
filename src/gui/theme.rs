//! Colours, sizes and fonts, named by purpose. Views contain no colour literals.

use eframe::egui::{
    self, Color32, CornerRadius, FontData, FontFamily, FontId, Margin, Stroke, TextStyle, vec2,
};

use crate::insight::check::Severity;
use crate::model::game::LayerId;

/// The spacing scale.
pub const TIGHT: f32 = 4.0;
pub const GAP: f32 = 8.0;
pub const WIDE: f32 = 16.0;
pub const ROW: f32 = 26.0;
pub const DOUBLE_ROW: f32 = 44.0;
pub const RADIUS: u8 = 5;

pub struct Palette {
    pub chrome: Color32,
    pub panel: Color32,
    pub page: Color32,
    pub card: Color32,
    pub control: Color32,
    pub hover: Color32,
    pub line: Color32,
    pub strong: Color32,
    pub text: Color32,
    pub weak: Color32,
    pub accent: Color32,
    pub on_accent: Color32,
    pub selection: Color32,
    pub good: Color32,
    pub warning: Color32,
    pub error: Color32,
    /// Apart in lightness as well as hue, so that they differ for colour-blind readers too. Always shown with a tag.
    hues: [Color32; 7],
}

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

static DARK: Palette = Palette {
    chrome: rgb(0x0F1114),
    panel: rgb(0x15181C),
    page: rgb(0x1A1D22),
    card: rgb(0x21252B),
    control: rgb(0x2C313A),
    hover: rgb(0x38404B),
    line: rgb(0x2D323A),
    strong: rgb(0xF4F6F8),
    text: rgb(0xD2D7DE),
    weak: rgb(0x8F98A5),
    accent: rgb(0x6CB2FF),
    on_accent: rgb(0x08131F),
    selection: rgb(0x223B59),
    good: rgb(0x4FD1A5),
    warning: rgb(0xF2BC4B),
    error: rgb(0xFF7F70),
    hues: [
        rgb(0x8BBBED),
        rgb(0xC4CCDD),
        rgb(0xE29150),
        rgb(0x51CBA9),
        rgb(0xD9D96A),
        rgb(0xD183B8),
        rgb(0xA39BF9),
    ],
};

static LIGHT: Palette = Palette {
    chrome: rgb(0xE8EBEF),
    panel: rgb(0xF2F4F7),
    page: rgb(0xFFFFFF),
    card: rgb(0xF5F7F9),
    control: rgb(0xDFE3E9),
    hover: rgb(0xCFD6DF),
    line: rgb(0xD3D9E0),
    strong: rgb(0x0E1217),
    text: rgb(0x272E37),
    weak: rgb(0x5D6773),
    accent: rgb(0x0B62C4),
    on_accent: rgb(0xFFFFFF),
    selection: rgb(0xD3E5FB),
    good: rgb(0x007759),
    warning: rgb(0x975B00),
    error: rgb(0xB2262D),
    hues: [
        rgb(0x06529B),
        rgb(0x3F4954),
        rgb(0xB44C00),
        rgb(0x0B775A),
        rgb(0x474A00),
        rgb(0xA73E80),
        rgb(0x6345C4),
    ],
};

impl Palette {
    pub fn of(ui: &egui::Ui) -> &'static Palette {
        if ui.visuals().dark_mode { &DARK } else { &LIGHT }
    }

    pub fn layer(&self, layer: LayerId) -> Color32 {
        self.hues[match layer {
            LayerId::Rules | LayerId::Ai => 0,
            LayerId::Language | LayerId::LanguageFs | LayerId::Art | LayerId::ArtFs => 1,
            LayerId::Firestorm | LayerId::AiFs => 2,
            LayerId::Multiplayer => 3,
            LayerId::MultiplayerFs => 4,
            LayerId::Map => 5,
            LayerId::MapIni | LayerId::Extra(_) => 6,
        }]
    }

    /// For the two sides of a comparison.
    pub fn series(&self, side: usize) -> Color32 {
        self.hues[side * 2]
    }

    pub fn severity(&self, severity: Severity) -> Color32 {
        [self.error, self.warning, self.weak][severity as usize]
    }
}

/// A colour as a wash behind text of that colour.
pub fn wash(color: Color32) -> Color32 {
    color.gamma_multiply(0.14)
}

pub fn body() -> FontId {
    FontId::proportional(13.0)
}

pub fn small() -> FontId {
    FontId::proportional(11.5)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

fn fonts() -> egui::FontDefinitions {
    let mut fonts = egui::FontDefinitions::default();
    // The icons are drawn on the baseline, which leaves them above the middle of the text.
    let lowered = egui::FontTweak { y_offset_factor: 0.1, ..Default::default() };
    let own = [
        ("regular", FontData::from_static(include_bytes!("../../assets/fonts/Inter-Regular.otf"))),
        ("bold", FontData::from_static(include_bytes!("../../assets/fonts/Inter-SemiBold.otf"))),
        ("icons", FontData::from_static(lucide_icons::LUCIDE_FONT_BYTES).tweak(lowered)),
    ];
    fonts.font_data.extend(own.map(|(name, font)| (name.to_owned(), font.into())));
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    let family = |first: &str| {
        [first.to_owned(), "icons".into()].into_iter().chain(fallbacks.clone()).collect::<Vec<_>>()
    };
    fonts.families.insert(FontFamily::Proportional, family("regular"));
    fonts.families.insert(bold(1.0).family, family("bold"));
    fonts.families.entry(FontFamily::Monospace).or_default().insert(1, "regular".into());
    fonts
}

fn apply(style: &mut egui::Style, palette: &Palette) {
    let sizes = [
        (TextStyle::Small, small()),
        (TextStyle::Body, body()),
        (TextStyle::Button, body()),
        (TextStyle::Heading, bold(19.0)),
        (TextStyle::Monospace, FontId::monospace(12.0)),
    ];
    style.text_styles = sizes.into();
    style.animation_time = 0.0;
    style.scroll_animation = egui::style::ScrollAnimation::none();
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.3;

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(GAP, TIGHT);
    spacing.button_padding = vec2(GAP, 3.0);
    spacing.interact_size = vec2(40.0, 23.0);
    spacing.menu_margin = Margin::same(6);
    spacing.window_margin = Margin::same(WIDE as i8);
    spacing.tooltip_width = 440.0;
    spacing.scroll.fade.strength = 0.0;
    spacing.scroll.dormant_handle_opacity = 0.25;
    spacing.scroll.floating_width = 4.0;
    spacing.scroll.floating_allocated_width = 6.0;

    let visuals = &mut style.visuals;
    let line = Stroke::new(1.0, palette.line);
    let corners = CornerRadius::same(RADIUS);
    visuals.panel_fill = palette.page;
    visuals.window_fill = palette.panel;
    visuals.window_stroke = Stroke::new(1.0, palette.hover);
    visuals.faint_bg_color = palette.card;
    visuals.extreme_bg_color = if visuals.dark_mode { palette.chrome } else { palette.page };
    visuals.hyperlink_color = palette.accent;
    visuals.warn_fg_color = palette.warning;
    visuals.error_fg_color = palette.error;
    visuals.selection.bg_fill = palette.selection;
    visuals.selection.stroke = Stroke::new(1.0, palette.accent);
    visuals.weak_text_color = Some(palette.weak);
    visuals.menu_corner_radius = corners;
    visuals.window_corner_radius = corners * 2.0;
    // A blinking cursor would draw frames while the user does nothing.
    visuals.text_cursor.blink = false;
    visuals.table.header_stroke = line;
    visuals.table.hovered_row_fill = Some(palette.card);
    let widgets = &mut visuals.widgets;
    let states = [
        (&mut widgets.noninteractive, palette.page, line, palette.text),
        (&mut widgets.inactive, palette.control, line, palette.text),
        (&mut widgets.hovered, palette.hover, Stroke::new(1.0, palette.hover), palette.strong),
        (&mut widgets.active, palette.hover, Stroke::new(1.0, palette.accent), palette.strong),
        (&mut widgets.open, palette.hover, line, palette.strong),
    ];
    for (state, fill, stroke, text) in states {
        state.bg_fill = fill;
        state.weak_bg_fill = fill;
        state.bg_stroke = stroke;
        state.fg_stroke.color = text;
        (state.corner_radius, state.expansion) = (corners, 0.0);
    }
}

pub fn install(ctx: &egui::Context) {
    ctx.set_fonts(fonts());
    ctx.style_mut_of(egui::Theme::Dark, |style| apply(style, &DARK));
    ctx.style_mut_of(egui::Theme::Light, |style| apply(style, &LIGHT));
}
