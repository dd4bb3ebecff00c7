//! Colours, sizes and fonts, named by purpose. Views contain no colour literals.

use eframe::egui::{
    self, Color32, CornerRadius, FontData, FontFamily, FontId, Margin, Stroke, TextStyle, vec2,
};

use crate::insight::check::Severity;
use crate::model::game::LayerId;
use crate::model::rules::Leak;

/// The smallest step of the spacing scale.
pub(super) const TIGHT: f32 = 4.0;
/// Between neighbouring widgets.
pub(super) const GAP: f32 = 8.0;
/// Between groups, and around a page.
pub(super) const WIDE: f32 = 16.0;
/// The height of a row in a list or a table.
pub(super) const ROW: f32 = 26.0;
/// The height of a row with a second line.
pub(super) const DOUBLE_ROW: f32 = 44.0;
/// Of every rounded corner.
pub(super) const RADIUS: u8 = 5;
/// The width of a dialog with a few fields.
pub(super) const NARROW_DIALOG: f32 = 470.0;
/// The width of a dialog with a diff or a table.
pub(super) const BROAD_DIALOG: f32 = 780.0;

/// The colours of the light or the dark theme.
pub(super) struct Colors {
    /// Behind the bars around the views.
    pub chrome: Color32,
    /// Behind side panels and menus.
    pub panel: Color32,
    /// Behind a view's main part.
    pub page: Color32,
    /// Behind a box on a page.
    pub card: Color32,
    /// A button at rest.
    pub control: Color32,
    /// A button under the pointer.
    pub hover: Color32,
    /// Separators and outlines.
    pub line: Color32,
    /// Headings.
    pub strong: Color32,
    /// Ordinary text.
    pub text: Color32,
    /// Text that can be skipped.
    pub weak: Color32,
    /// Links, the focus and the main button.
    pub accent: Color32,
    /// Text on the main button.
    pub on_accent: Color32,
    /// Behind what is selected.
    pub selection: Color32,
    /// What works, or is added.
    pub good: Color32,
    /// What does something other than it seems to.
    pub warning: Color32,
    /// What fails, or is removed.
    pub error: Color32,
    hues: LayerHues,
}

/// Apart in lightness as well as hue, so that they differ for colour-blind readers too.
/// Each is always shown with a tag.
struct LayerHues {
    base: Color32,
    companion: Color32,
    expansion: Color32,
    multiplayer: Color32,
    multiplayer_expansion: Color32,
    map: Color32,
    addition: Color32,
}

/// One of two things that are shown side by side, each in a colour of its own.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Series {
    /// On the left.
    First,
    /// On the right.
    Second,
}

impl Series {
    /// From left to right.
    pub(super) const BOTH: [Series; 2] = [Series::First, Series::Second];

    /// The one beside it.
    pub(super) fn other(self) -> Series {
        *self.of(&[Series::Second, Series::First])
    }

    /// Its half of a pair.
    pub(super) fn of<T>(self, [first, second]: &[T; 2]) -> &T {
        match self {
            Series::First => first,
            Series::Second => second,
        }
    }
}

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

static DARK: Colors = Colors {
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
    hues: LayerHues {
        base: rgb(0x8BBBED),
        companion: rgb(0xC4CCDD),
        expansion: rgb(0xE29150),
        multiplayer: rgb(0x51CBA9),
        multiplayer_expansion: rgb(0xD9D96A),
        map: rgb(0xD183B8),
        addition: rgb(0xA39BF9),
    },
};

static LIGHT: Colors = Colors {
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
    hues: LayerHues {
        base: rgb(0x06529B),
        companion: rgb(0x3F4954),
        expansion: rgb(0xB44C00),
        multiplayer: rgb(0x0B775A),
        multiplayer_expansion: rgb(0x474A00),
        map: rgb(0xA73E80),
        addition: rgb(0x6345C4),
    },
};

impl Colors {
    /// Those of the theme in force.
    pub(super) fn of(ui: &egui::Ui) -> &'static Colors {
        if ui.visuals().dark_mode { &DARK } else { &LIGHT }
    }

    /// The colour that a file has everywhere.
    pub(super) fn layer(&self, layer: LayerId) -> Color32 {
        let hues = &self.hues;
        match layer {
            LayerId::Rules | LayerId::Ai | LayerId::Art | LayerId::Sound | LayerId::Theme => {
                hues.base
            }
            LayerId::Language | LayerId::LanguageFs => hues.companion,
            LayerId::Firestorm
            | LayerId::AiFs
            | LayerId::ArtFs
            | LayerId::SoundFs
            | LayerId::ThemeFs => hues.expansion,
            LayerId::Multiplayer => hues.multiplayer,
            LayerId::MultiplayerFs => hues.multiplayer_expansion,
            LayerId::Map => hues.map,
            LayerId::MapIni | LayerId::Lobby(_) => hues.addition,
        }
    }

    /// For the two sides of a comparison.
    pub(super) fn series(&self, series: Series) -> Color32 {
        match series {
            Series::First => self.hues.base,
            Series::Second => self.hues.expansion,
        }
    }

    /// For a leak's chip.
    pub(super) fn leak(&self, leak: &Leak) -> Color32 {
        if leak.is_harmless { self.weak } else { self.warning }
    }

    /// For a problem's mark.
    pub(super) fn severity(&self, severity: Severity) -> Color32 {
        match severity {
            Severity::Error => self.error,
            Severity::Warning => self.warning,
            Severity::Hint => self.weak,
        }
    }
}

/// A colour as a wash behind text of that colour.
pub(super) fn wash(color: Color32) -> Color32 {
    color.gamma_multiply(0.14)
}

/// The font of ordinary text.
pub(super) fn body() -> FontId {
    FontId::proportional(13.0)
}

/// The font of notes and help.
pub(super) fn small() -> FontId {
    FontId::proportional(11.5)
}

/// The font of headings and tags.
pub(super) fn bold(size: f32) -> FontId {
    FontId::new(size, bold_family())
}

fn bold_family() -> FontFamily {
    FontFamily::Name("bold".into())
}

fn fonts() -> egui::FontDefinitions {
    let regular = FontData::from_static(include_bytes!("../../assets/fonts/Inter-Regular.otf"));
    let bold = FontData::from_static(include_bytes!("../../assets/fonts/Inter-SemiBold.otf"));
    // The icons are drawn on the baseline, which leaves them above the middle of the text.
    let lowered = egui::FontTweak { y_offset_factor: 0.1, ..Default::default() };
    let icons = FontData::from_static(lucide_icons::LUCIDE_FONT_BYTES).tweak(lowered);

    let mut fonts = egui::FontDefinitions::default();
    fonts.font_data.insert("regular".into(), regular.into());
    fonts.font_data.insert("bold".into(), bold.into());
    fonts.font_data.insert("icons".into(), icons.into());

    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    for (family, font) in [(FontFamily::Proportional, "regular"), (bold_family(), "bold")] {
        let mut names = vec![font.to_owned(), "icons".to_owned()];
        names.extend_from_slice(&fallbacks);
        fonts.families.insert(family, names);
    }
    fonts.families.entry(FontFamily::Monospace).or_default().insert(1, "regular".into());
    fonts
}

fn set_style(style: &mut egui::Style, colors: &Colors) {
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
    set_spacing(&mut style.spacing);
    set_visuals(&mut style.visuals, colors);
}

fn set_spacing(spacing: &mut egui::Spacing) {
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
}

fn set_visuals(visuals: &mut egui::Visuals, colors: &Colors) {
    let line = Stroke::new(1.0, colors.line);
    let corners = CornerRadius::same(RADIUS);
    visuals.panel_fill = colors.page;
    visuals.window_fill = colors.panel;
    visuals.window_stroke = Stroke::new(1.0, colors.hover);
    visuals.faint_bg_color = colors.card;
    visuals.extreme_bg_color = if visuals.dark_mode { colors.chrome } else { colors.page };
    visuals.hyperlink_color = colors.accent;
    visuals.warn_fg_color = colors.warning;
    visuals.error_fg_color = colors.error;
    visuals.selection.bg_fill = colors.selection;
    visuals.selection.stroke = Stroke::new(1.0, colors.accent);
    visuals.weak_text_color = Some(colors.weak);
    visuals.menu_corner_radius = corners;
    visuals.window_corner_radius = corners * 2.0;
    // A blinking cursor would draw frames while the user does nothing.
    visuals.text_cursor.blink = false;
    visuals.table.header_stroke = line;
    visuals.table.hovered_row_fill = Some(colors.card);

    let widgets = &mut visuals.widgets;
    set_widget_state(&mut widgets.noninteractive, colors.page, colors.line, colors.text);
    set_widget_state(&mut widgets.inactive, colors.control, colors.line, colors.text);
    set_widget_state(&mut widgets.hovered, colors.hover, colors.hover, colors.strong);
    set_widget_state(&mut widgets.active, colors.hover, colors.accent, colors.strong);
    set_widget_state(&mut widgets.open, colors.hover, colors.line, colors.strong);
}

fn set_widget_state(
    state: &mut egui::style::WidgetVisuals,
    fill: Color32,
    outline: Color32,
    text: Color32,
) {
    state.bg_fill = fill;
    state.weak_bg_fill = fill;
    state.bg_stroke = Stroke::new(1.0, outline);
    state.fg_stroke.color = text;
    state.corner_radius = CornerRadius::same(RADIUS);
    state.expansion = 0.0;
}

/// Gives egui our fonts and both themes.
pub(super) fn install(ctx: &egui::Context) {
    ctx.set_fonts(fonts());
    ctx.style_mut_of(egui::Theme::Dark, |style| set_style(style, &DARK));
    ctx.style_mut_of(egui::Theme::Light, |style| set_style(style, &LIGHT));
}
