//! Choosing the two sides: a ready-made pair, or each side by itself.

use std::cell::RefCell;
use std::rc::Rc;

use eframe::egui::{RichText, Ui};
use lucide_icons::Icon;
use strum::IntoEnumIterator;

use crate::engine::Release;
use crate::gui::context::Cx;
use crate::gui::dialogs::{PathKind, PathPrompt, RevisionPrompt};
use crate::gui::theme::{Colors, Series};
use crate::gui::widgets::{self, Choice, LobbyControl, Picker};
use crate::insight::compare::{Contrast, Edition, SideChoice};

/// What is compared.
#[derive(Clone)]
enum Pair {
    /// It follows the scenario of the top bar.
    ReadyMade(Contrast),
    /// It stays as it was chosen.
    Custom(Box<[SideChoice; 2]>),
}

impl Default for Pair {
    fn default() -> Pair {
        Pair::ReadyMade(Contrast::default())
    }
}

/// An edition that a dialog has to ask for.
#[derive(Clone, Copy)]
enum Question {
    Folder,
    Revision,
}

/// An entry of a dropdown.
#[derive(Clone)]
enum Entry<T> {
    Known(T),
    Ask(Question),
}

fn with_questions<T>(mut choices: Vec<Choice<Entry<T>>>, position: usize) -> Vec<Choice<Entry<T>>> {
    choices.insert(position, Choice::new(Entry::Ask(Question::Revision), "A git revision…"));
    choices.insert(position, Choice::new(Entry::Ask(Question::Folder), "Another folder…"));
    choices
}

fn ask(cx: &Cx<'_>, question: Question, use_edition: impl Fn(Edition) + 'static) {
    match question {
        Question::Folder => {
            cx.open(PathPrompt::new(
                "The game to compare with",
                PathKind::Game,
                move |cx, path| {
                    use_edition(Edition::Folder(path));
                    cx.close_dialog();
                },
            ));
        }
        Question::Revision => {
            cx.open(RevisionPrompt::new(move |_, name| use_edition(Edition::Revision(name))));
        }
    }
}

/// The controls above the pages.
#[derive(Default)]
pub(super) struct Pairing {
    /// Shared with the dialogs that ask for an edition.
    pair: Rc<RefCell<Pair>>,
    /// Whether each side's controls are on show.
    pub is_unfolded: bool,
}

impl Pairing {
    /// The left and the right side.
    pub(super) fn choices(&self, cx: &Cx<'_>) -> [SideChoice; 2] {
        let mut pair = self.pair.borrow_mut();
        if matches!(&*pair, Pair::ReadyMade(contrast) if !contrast.applies_to(cx.game())) {
            *pair = Pair::default();
        }
        match &*pair {
            Pair::ReadyMade(contrast) => contrast.sides(cx.analysis),
            Pair::Custom(choices) => (**choices).clone(),
        }
    }

    /// Draws the dropdown of pairs, from the right.
    pub(super) fn picker(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let fold = widgets::bare_icon(Icon::SlidersHorizontal).selected(self.is_unfolded);
        if ui
            .add(fold)
            .accessible_name("Choose each side")
            .on_hover_text("Choose each side")
            .clicked()
        {
            self.is_unfolded = !self.is_unfolded;
        }
        let text = match &*self.pair.borrow() {
            Pair::ReadyMade(contrast) => contrast.label(cx.game()),
            Pair::Custom(_) => "Two sides of your own".into(),
        };
        let choices = || {
            let contrasts = Contrast::offered(cx.game());
            let before_options =
                contrasts.iter().take_while(|own| !matches!(own, Contrast::LobbyFile(_))).count();
            let choice =
                |own: Contrast| Choice::new(Entry::Known(own.clone()), own.label(cx.game()));
            with_questions(contrasts.into_iter().map(choice).collect(), before_options)
        };
        let pair = self.pair.clone();
        let choose = move |contrast| *pair.borrow_mut() = Pair::ReadyMade(contrast);
        match Picker::new("Compare", text).width(240.0).show(ui, choices) {
            Some(Entry::Known(contrast)) => choose(contrast),
            Some(Entry::Ask(question)) => {
                ask(cx, question, move |edition| choose(Contrast::Edition(edition)));
            }
            None => {}
        }
    }

    /// Draws a row of controls for each side.
    pub(super) fn sides(&self, ui: &mut Ui, cx: &Cx<'_>) {
        let choices = self.choices(cx);
        for (position, side) in Series::BOTH.into_iter().enumerate() {
            let pair = self.pair.clone();
            let both = choices.clone();
            let change = move |choice: SideChoice| {
                let mut both = both.clone();
                both[position] = choice;
                *pair.borrow_mut() = Pair::Custom(Box::new(both));
            };
            ui.push_id(position, |ui| {
                ui.horizontal_wrapped(|ui| side_row(ui, cx, side, &choices[position], change))
            });
        }
    }
}

fn side_row(
    ui: &mut Ui,
    cx: &Cx<'_>,
    side: Series,
    before: &SideChoice,
    change: impl Fn(SideChoice) + 'static,
) {
    let name = *side.of(&["Left", "Right"]);
    let color = Colors::of(ui).series(side);
    widgets::cell(ui, 44.0, |ui| ui.label(RichText::new(name).color(color)));

    let editions = || {
        let known = [Edition::Edited, Edition::Saved];
        let choices =
            known.map(|edition| Choice::new(Entry::Known(edition.clone()), edition.to_string()));
        with_questions(choices.into(), 2)
    };
    let picker_name = format!("{name} files");
    let entry =
        Picker::new(&picker_name, before.edition.to_string()).width(150.0).show(ui, editions);
    let mut choice = before.clone();
    scenario_controls(ui, cx, name, &mut choice);
    match entry {
        Some(Entry::Known(edition)) => change(SideChoice { edition, ..choice }),
        Some(Entry::Ask(question)) => {
            ask(cx, question, move |edition| change(SideChoice { edition, ..choice.clone() }));
        }
        None if choice != *before => change(choice),
        None => {}
    }
}

fn scenario_controls(ui: &mut Ui, cx: &Cx<'_>, name: &str, choice: &mut SideChoice) {
    if let Some(mode) = widgets::mode_switch(ui, choice.mode) {
        choice.set_mode(mode);
    }
    widgets::checkbox(ui, &mut choice.firestorm, "Firestorm")
        .accessible_name(format!("{name} Firestorm"));
    let indexed = |choice: &SideChoice| cx.index?.get(choice.map.as_ref()?);
    if let Some(map) =
        widgets::map_picker(ui, &format!("{name} map"), choice.map.as_deref(), cx.game(), cx.index)
    {
        choice.map = map;
        if let Some(map) = indexed(choice) {
            choice.mode = map.files.map.facts().mode;
        }
    }
    let lobby = LobbyControl {
        name: &format!("{name} lobby"),
        game: cx.game(),
        choice: &choice.lobby,
        mode: choice.mode,
        map: indexed(choice).map(|map| &*map.files.map),
    };
    if let Some(picked) = lobby.show(ui) {
        choice.lobby = picked;
    }
    let text_of = |release: Option<Release>| match release {
        Some(release) => format!("OpenTS {release}"),
        None => "Its own release".into(),
    };
    let releases = || {
        let all = [None].into_iter().chain(Release::iter().map(Some));
        all.map(|release| Choice::new(release, text_of(release))).collect()
    };
    let picker_name = format!("{name} release");
    if let Some(release) =
        Picker::new(&picker_name, text_of(choice.release)).width(130.0).show(ui, releases)
    {
        choice.release = release;
    }
}
