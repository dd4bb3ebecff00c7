//! What the window tells the user about a request.

use eframe::egui::{self, Align2, Frame, Ui, vec2};
use lucide_icons::Icon;

use crate::gui::context::{Cx, Request};
use crate::gui::theme::{Colors, GAP, RADIUS, TIGHT, WIDE};
use crate::gui::widgets;

const MOST_LINES: usize = 5;
/// Room for the status bar, and for a page's notice above it.
const CLEARANCE: f32 = 76.0;

/// Why a request was not carried out. Either way, the requests after it are dropped.
pub(super) enum Abort {
    /// The user has to be told this.
    Failed(String),
    /// A dialog has taken it up.
    AlreadyShown,
}

impl<E: std::error::Error> From<E> for Abort {
    fn from(error: E) -> Abort {
        Abort::Failed(error.to_string())
    }
}

/// A box in the window's corner. An error stands in the dialog instead, if one is open.
pub(super) enum Message {
    /// Why something failed.
    Error(String),
    /// What an edit did besides what was asked.
    Notes(Vec<String>),
}

impl Message {
    /// `None` if there is nothing to say.
    pub(super) fn of_notes(lines: Vec<String>) -> Option<Message> {
        if lines.is_empty() { None } else { Some(Message::Notes(lines)) }
    }

    /// Its text, if it is an error.
    pub(super) fn error(&self) -> Option<&str> {
        match self {
            Message::Error(text) => Some(text),
            Message::Notes(_) => None,
        }
    }

    fn lines(&self) -> &[String] {
        match self {
            Message::Error(text) => std::slice::from_ref(text),
            Message::Notes(lines) => lines,
        }
    }

    /// It stays until it is dismissed or the next thing happens, so it needs no timer.
    pub(super) fn show(&self, ui: &Ui, cx: &Cx<'_>) {
        let (icon, color) = match self {
            Message::Error(_) => (Icon::CircleAlert, Colors::of(ui).error),
            Message::Notes(_) => (Icon::Info, Colors::of(ui).accent),
        };
        let contents = |ui: &mut Ui| {
            widgets::icon(ui, icon, color);
            ui.vertical(|ui| {
                ui.set_width(380.0);
                widgets::some_lines(ui, self.lines(), MOST_LINES);
            });
            if widgets::icon_button(ui, Icon::X, "Dismiss").clicked() {
                cx.send(Request::DismissMessage);
            }
        };
        let area = egui::Area::new(egui::Id::unique("message"))
            .order(egui::Order::Foreground)
            .anchor(Align2::RIGHT_BOTTOM, vec2(-WIDE, -CLEARANCE))
            .fade_in(false);
        area.show(ui.ctx(), |ui| {
            let frame = Frame::popup(ui.style())
                .stroke((1.0, color))
                .corner_radius(RADIUS)
                .inner_margin(GAP + TIGHT);
            frame.show(ui, |ui| {
                ui.set_width(440.0);
                ui.horizontal_top(contents);
            });
        });
    }
}
