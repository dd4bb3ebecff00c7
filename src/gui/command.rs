//! Everything that a menu, a shortcut or the search can do. One table supplies all three.

use eframe::egui::{self, Key, KeyboardShortcut, Modifiers};
use strum::{Display, EnumIter, IntoEnumIterator};

use super::navigation::View;
use crate::engine::AiKind;
use crate::gui::navigation::Area;
use crate::workspace::Theme;

/// Something that the user can ask for by name. List a new one in [`Menu::groups`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum UiCommand {
    /// Opens another game.
    Open,
    /// Opens the mod that comes with the program.
    OpenSample,
    /// Opens a map by its path.
    OpenMap,
    /// Writes every edited file.
    Save,
    /// Shows what saving would write.
    ShowUnsaved,
    /// Writes the edited files to another folder.
    SaveElsewhere,
    /// Chooses the program that files are opened in.
    TextEditor,
    /// Closes the window.
    Quit,
    /// Takes the last edit back.
    Undo,
    /// Makes an undone edit again.
    Redo,
    /// Makes a team with all its parts from one form.
    NewAttack,
    /// Makes a team that a map trigger brings in, from one form.
    NewReinforcement,
    /// Adds an object to the list on show.
    New,
    /// Copies the selected objects.
    Duplicate,
    /// Copies them together with what they name.
    DuplicateWithLinks,
    /// Makes the computer raise the team on show.
    AddAiTrigger,
    /// Gives the object on show another ID.
    ChangeId,
    /// Copies the AI trigger on show with smaller teams.
    EasierCopies,
    /// Makes actions of the map trigger on show happen later.
    DelayActions,
    /// Moves or copies the selected objects to another file.
    ToLayer,
    /// Puts one type in the place of another in the selected objects.
    ReplaceType,
    /// Scales their counts or weights.
    Scale,
    /// Gives them names or IDs by a pattern.
    RenameMany,
    /// Copies one side's AI to another.
    CopySide,
    /// Adds a side to the rules.
    NewSide,
    /// Deletes the selected objects.
    Delete,
    /// Puts the selected objects on the clipboard.
    Copy,
    /// Adds the objects in the clipboard's text.
    Paste,
    /// Selects every object that passes the filter.
    SelectAll,
    /// Applies every safe fix.
    FixAll,
    /// Opens the search over commands, objects and keys.
    Search,
    /// Gives the view's filter the focus.
    Filter,
    /// Retraces the last move.
    Back,
    /// Makes a retraced move again.
    Forward,
    /// Switches to a view.
    Show(View),
    /// Steps through the view's tabs.
    NextTab,
    /// Steps through them backwards.
    PreviousTab,
    /// Switches the objects between list and table.
    SwitchTable,
    /// Opens or closes the list of problems.
    Problems,
    /// Opens that list for every map and scenario.
    CheckMod,
    /// Switches between campaign and skirmish.
    SwitchMode,
    /// Switches the expansion on or off.
    SwitchFirestorm,
    /// Chooses the colours.
    Theme(Theme),
    /// Draws everything one step larger.
    ZoomIn,
    /// Draws everything one step smaller.
    ZoomOut,
    /// Ends any zoom.
    ActualSize,
    /// Shows the keys and symbols.
    Shortcuts,
    /// Shows the version and the licences.
    About,
}

/// A menu of the top bar, named by its title.
#[derive(Clone, Copy, PartialEq, Display, EnumIter)]
pub(super) enum Menu {
    /// Opening and saving.
    File,
    /// Changing the mod.
    Edit,
    /// Changing what is shown.
    View,
    /// The rail's entries.
    Go,
    /// About the program.
    Help,
}

impl Menu {
    /// Its commands, with a separator between groups.
    pub(super) fn groups(self) -> Vec<Vec<UiCommand>> {
        use UiCommand as C;
        match self {
            Menu::File => vec![
                vec![C::Open, C::OpenSample, C::OpenMap],
                vec![C::Save, C::ShowUnsaved, C::SaveElsewhere],
                vec![C::TextEditor, C::Quit],
            ],
            Menu::Edit => vec![
                vec![C::Undo, C::Redo],
                vec![
                    C::NewAttack,
                    C::NewReinforcement,
                    C::New,
                    C::Duplicate,
                    C::DuplicateWithLinks,
                    C::AddAiTrigger,
                    C::EasierCopies,
                    C::DelayActions,
                ],
                vec![C::ChangeId, C::RenameMany, C::ReplaceType, C::Scale, C::ToLayer, C::Delete],
                vec![C::CopySide, C::NewSide],
                vec![C::Copy, C::Paste, C::SelectAll, C::FixAll],
            ],
            Menu::View => vec![
                vec![C::Search, C::Filter, C::Back, C::Forward],
                vec![C::NextTab, C::PreviousTab, C::SwitchTable],
                vec![C::Problems, C::CheckMod, C::SwitchMode, C::SwitchFirestorm],
                vec![C::ZoomIn, C::ZoomOut, C::ActualSize],
                vec![C::Theme(Theme::System), C::Theme(Theme::Light), C::Theme(Theme::Dark)],
            ],
            Menu::Go => {
                vec![Area::iter().flat_map(Area::views).map(|&view| C::Show(view)).collect()]
            }
            Menu::Help => vec![vec![C::Shortcuts, C::About]],
        }
    }
}

/// How a command is shown and pressed.
struct CommandSpec {
    label: &'static str,
    shortcut: Option<KeyboardShortcut>,
}

impl CommandSpec {
    fn new(label: &'static str) -> CommandSpec {
        CommandSpec { label, shortcut: None }
    }

    fn with(self, modifiers: Modifiers, key: Key) -> CommandSpec {
        CommandSpec { shortcut: Some(KeyboardShortcut::new(modifiers, key)), ..self }
    }

    fn key(self, key: Key) -> CommandSpec {
        self.with(Modifiers::NONE, key)
    }

    fn alt(self, key: Key) -> CommandSpec {
        self.with(Modifiers::ALT, key)
    }

    fn ctrl(self, key: Key) -> CommandSpec {
        self.with(Modifiers::COMMAND, key)
    }

    fn ctrl_shift(self, key: Key) -> CommandSpec {
        self.with(Modifiers::COMMAND | Modifiers::SHIFT, key)
    }
}

/// With Ctrl, it shows the view.
fn key_of(view: View) -> Key {
    match view {
        View::Overview => Key::H,
        View::Layers => Key::Num1,
        View::Sheet => Key::L,
        View::Objects(AiKind::Team | AiKind::Tag) => Key::Num2,
        View::Objects(AiKind::TaskForce) => Key::Num3,
        View::Objects(AiKind::Script) => Key::Num4,
        View::Objects(AiKind::AiTrigger) => Key::Num5,
        View::Preview => Key::Num6,
        View::Balance => Key::Num7,
        View::Maps => Key::Num8,
        View::Files => Key::Num9,
        View::Picture => Key::G,
        View::MapTriggers => Key::R,
        View::Export => Key::E,
    }
}

impl UiCommand {
    /// In the order of the menus.
    pub(super) fn all() -> impl Iterator<Item = UiCommand> {
        Menu::iter().flat_map(Menu::groups).flatten()
    }

    fn spec(self) -> CommandSpec {
        use UiCommand as C;
        match self {
            C::Open => CommandSpec::new("Open a game…").ctrl(Key::O),
            C::OpenSample => CommandSpec::new("Open the sample mod"),
            C::OpenMap => CommandSpec::new("Open a map…").ctrl_shift(Key::O),
            C::Save => CommandSpec::new("Save").ctrl(Key::S),
            C::ShowUnsaved => CommandSpec::new("Show unsaved changes").ctrl(Key::U),
            C::SaveElsewhere => CommandSpec::new("Save elsewhere…").ctrl_shift(Key::S),
            C::TextEditor => CommandSpec::new("Text editor…"),
            C::Quit => CommandSpec::new("Quit").ctrl(Key::Q),
            C::Undo => CommandSpec::new("Undo").ctrl(Key::Z),
            C::Redo => CommandSpec::new("Redo").ctrl(Key::Y),
            C::NewAttack => CommandSpec::new("New attack…").ctrl_shift(Key::N),
            C::NewReinforcement => CommandSpec::new("New reinforcement…").ctrl_shift(Key::R),
            C::New => CommandSpec::new("New").ctrl(Key::N),
            C::Duplicate => CommandSpec::new("Duplicate").ctrl(Key::D),
            C::DuplicateWithLinks => {
                CommandSpec::new("Duplicate with its parts").ctrl_shift(Key::D)
            }
            C::AddAiTrigger => CommandSpec::new("Add an AI trigger for this team"),
            C::ChangeId => CommandSpec::new("Change ID…").key(Key::F2),
            C::EasierCopies => CommandSpec::new("Make Easy and Normal copies…"),
            C::DelayActions => CommandSpec::new("Delay actions…"),
            C::ToLayer => CommandSpec::new("Move or copy to another file…"),
            C::ReplaceType => CommandSpec::new("Replace a unit or building…"),
            C::Scale => CommandSpec::new("Scale counts or weights…"),
            C::RenameMany => CommandSpec::new("Rename by pattern…"),
            C::CopySide => CommandSpec::new("Copy one side's AI to another…"),
            C::NewSide => CommandSpec::new("New side…"),
            C::Delete => CommandSpec::new("Delete…").key(Key::Delete),
            C::Copy => CommandSpec::new("Copy").ctrl(Key::C),
            C::Paste => CommandSpec::new("Paste…").ctrl(Key::V),
            C::SelectAll => CommandSpec::new("Select all").ctrl(Key::A),
            C::FixAll => CommandSpec::new("Fix all that is safe…"),
            C::Search => CommandSpec::new("Search everything…").ctrl(Key::P),
            C::Filter => CommandSpec::new("Filter the list").ctrl(Key::F),
            C::Back => CommandSpec::new("Back").alt(Key::ArrowLeft),
            C::Forward => CommandSpec::new("Forward").alt(Key::ArrowRight),
            C::Show(view) => CommandSpec::new(view.label()).ctrl(key_of(view)),
            C::NextTab => CommandSpec::new("Next tab").ctrl(Key::PageDown),
            C::PreviousTab => CommandSpec::new("Previous tab").ctrl(Key::PageUp),
            C::SwitchTable => CommandSpec::new("List or table").ctrl(Key::T),
            C::Problems => CommandSpec::new("Problems").ctrl(Key::J),
            C::CheckMod => CommandSpec::new("Check the whole mod").ctrl_shift(Key::J),
            C::SwitchMode => CommandSpec::new("Campaign or skirmish").ctrl(Key::M),
            C::SwitchFirestorm => CommandSpec::new("Firestorm on or off").ctrl_shift(Key::M),
            C::Theme(Theme::System) => CommandSpec::new("System theme"),
            C::Theme(Theme::Light) => CommandSpec::new("Light theme"),
            C::Theme(Theme::Dark) => CommandSpec::new("Dark theme"),
            C::ZoomIn => CommandSpec::new("Zoom in").ctrl(Key::Plus),
            C::ZoomOut => CommandSpec::new("Zoom out").ctrl(Key::Minus),
            C::ActualSize => CommandSpec::new("Actual size").ctrl(Key::Num0),
            C::Shortcuts => CommandSpec::new("Keys and symbols").key(Key::F1),
            C::About => CommandSpec::new("About Rulestack"),
        }
    }

    /// In menus, tooltips and the search.
    pub(super) fn label(self) -> &'static str {
        self.spec().label
    }

    /// Further words by which the search finds it.
    pub(super) fn topics(self) -> &'static str {
        match self {
            UiCommand::CheckMod => "release problems errors crashes",
            UiCommand::Show(View::Balance) => {
                "compare differences patch notes matchups duel tech tree"
            }
            UiCommand::Show(View::Sheet) => "spreadsheet CSV import",
            UiCommand::Show(View::Preview) => "findings odds opening",
            UiCommand::ChangeId => "rename",
            _ => "",
        }
    }

    /// The keys that are shown beside it.
    pub(super) fn shortcut(self) -> Option<KeyboardShortcut> {
        self.spec().shortcut
    }

    /// The keys that other programs use for it, which work too.
    pub(super) fn second_shortcut(self) -> Option<KeyboardShortcut> {
        let ctrl_shift = Modifiers::COMMAND | Modifiers::SHIFT;
        match self {
            UiCommand::Redo => Some(KeyboardShortcut::new(ctrl_shift, Key::Z)),
            UiCommand::ZoomIn => Some(KeyboardShortcut::new(Modifiers::COMMAND, Key::Equals)),
            _ => None,
        }
    }

    /// "Ctrl+S", or nothing.
    pub(super) fn shortcut_text(self, ctx: &egui::Context) -> String {
        self.shortcut().map(|shortcut| ctx.format_shortcut(&shortcut)).unwrap_or_default()
    }

    /// Whether its keys belong to a text field while one has the focus.
    pub(super) fn yields_to_focused_field(self) -> bool {
        use UiCommand as C;
        matches!(self, C::Delete | C::Copy | C::Paste | C::SelectAll)
    }

    /// Whether its keys belong to a text field while that holds text which is not in the file.
    pub(super) fn yields_to_typing(self) -> bool {
        matches!(self, UiCommand::Undo | UiCommand::Redo)
    }
}
