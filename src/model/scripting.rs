//! The rows of a map: its triggers, events, actions, tags, houses and placed objects.
//!
//! As for the engine, empty fields vanish and numbers are leading digits. Every text is a slice
//! of the document, so it knows where it stands.

use crate::engine::{Engine, Kind, MapStep};
use crate::format::ini::{Document, Entry, LineNumber, Section, trim, value};

/// The section of a map's triggers.
pub const TRIGGERS: &str = "Triggers";
/// The section that says when each map trigger springs.
pub const EVENTS: &str = "Events";
/// The section that says what each map trigger does.
pub const ACTIONS: &str = "Actions";

/// The section of the tags, without which no map trigger fires.
pub const TAGS: &str = "Tags";
/// The section that places waypoints.
pub const WAYPOINTS: &str = "Waypoints";
/// The section that names variables: a map's locals, or the rules' globals.
pub const VARIABLE_NAMES: &str = "VariableNames";

/// A row of `[Triggers]`.
pub struct MapTrigger<'a> {
    /// Where the row is.
    pub line: LineNumber,
    /// The row's key.
    pub id: &'a str,
    /// The country that it acts for.
    pub owner: Option<&'a str>,
    /// The trigger that shares its tag.
    pub link: Option<&'a str>,
    /// What the map's author calls it.
    pub name: Option<&'a str>,
}

/// A map's triggers, in the order of their rows.
pub fn triggers(map: &Document) -> impl Iterator<Item = MapTrigger<'_>> {
    map.entries(TRIGGERS).map(|row| {
        let mut fields = value::items(row.value);
        let owner = fields.next();
        let link = fields.next();
        let name = fields.next();
        MapTrigger { line: row.line, id: row.key, owner, link, name }
    })
}

/// How a step's parameter is read. The row says so itself, whatever the step's number is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParameterKind {
    /// As a number, whose meaning depends on the step.
    Number,
    /// As a team.
    Team,
    /// As another map trigger.
    Trigger,
    /// As a tag.
    Tag,
    /// Not at all.
    Ignored,
}

/// One event or one action.
pub struct Step<'a> {
    /// Where its row is.
    pub line: LineNumber,
    /// Which event or action it is.
    pub number: i32,
    /// How the parameter is read.
    pub kind: ParameterKind,
    /// As it is written.
    pub parameter: &'a str,
    /// Which of the row's fields the parameter is, from 0.
    pub field: usize,
    /// The field after an action's parameter.
    pub extra: Option<&'a str>,
    /// An action's last field, which the last action of a row may lack.
    pub last: Option<&'a str>,
}

/// The two lists of a map trigger.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StepList {
    /// What it waits for.
    Events,
    /// What it does.
    Actions,
}

impl StepList {
    /// In the order of a sentence.
    pub const BOTH: [StepList; 2] = [StepList::Events, StepList::Actions];

    /// The section that has its rows.
    pub fn section(self) -> &'static str {
        match self {
            StepList::Events => EVENTS,
            StepList::Actions => ACTIONS,
        }
    }

    /// What one of its steps is called.
    pub fn noun(self) -> &'static str {
        match self {
            StepList::Events => "event",
            StepList::Actions => "action",
        }
    }

    /// How many fields a step has.
    pub fn width(self) -> usize {
        match self {
            StepList::Events => 3,
            StepList::Actions => 8,
        }
    }

    /// What an engine knows of a step's number.
    pub fn known(self, engine: &Engine, number: i32) -> Option<&MapStep> {
        match self {
            StepList::Events => engine.map_event(number),
            StepList::Actions => engine.map_action(number),
        }
    }

    /// The steps in one of its rows.
    pub fn steps(self, row: Entry<'_>) -> Vec<Step<'_>> {
        match self {
            StepList::Events => events_of(row),
            StepList::Actions => actions_of(row),
        }
    }
}

/// A row is a count, then `width` fields for each step. The last step may be short.
fn steps<'a>(row: Entry<'a>, width: usize, kind_of: fn(i32) -> ParameterKind) -> Vec<Step<'a>> {
    let fields: Vec<&str> = value::items(row.value).collect();
    let Some((count, rest)) = fields.split_first() else { return Vec::new() };
    let count = usize::try_from(value::decimal(count)).unwrap_or(0);
    let mut steps = Vec::new();
    for (position, step) in rest.chunks(width).take(count).enumerate() {
        if let [number, kind, parameter, others @ ..] = step {
            steps.push(Step {
                line: row.line,
                number: value::decimal(number),
                kind: kind_of(value::decimal(kind)),
                parameter,
                field: position * width + 3,
                extra: others.first().copied(),
                last: others.get(4).copied(),
            });
        }
    }
    steps
}

/// The events in a row of `[Events]`.
pub fn events_of(row: Entry<'_>) -> Vec<Step<'_>> {
    steps(row, StepList::Events.width(), |kind| match kind {
        0 => ParameterKind::Number,
        1 => ParameterKind::Team,
        _ => ParameterKind::Ignored,
    })
}

/// The actions in a row of `[Actions]`.
pub fn actions_of(row: Entry<'_>) -> Vec<Step<'_>> {
    steps(row, StepList::Actions.width(), |kind| match kind {
        0 => ParameterKind::Number,
        1 | 4 => ParameterKind::Team,
        2 => ParameterKind::Trigger,
        3 => ParameterKind::Tag,
        _ => ParameterKind::Ignored,
    })
}

/// Whether the game reads a row of `[Events]` or `[Actions]`.
pub fn has_trigger(map: &Document, row: Entry<'_>) -> bool {
    map.get(TRIGGERS, row.key).is_some()
}

/// The rows of `[Actions]` that the game reads.
pub fn read_action_rows(map: &Document) -> impl Iterator<Item = Entry<'_>> {
    map.entries(ACTIONS).filter(|&row| has_trigger(map, row))
}

/// The rows of `[Actions]` in the order of their triggers, which is the order in which they
/// create what they name. Rows without a trigger come last.
pub fn action_rows(map: &Document) -> Vec<Entry<'_>> {
    let mut rows: Vec<Entry<'_>> = map.entries(ACTIONS).collect();
    if let Some(triggers) = map.section(TRIGGERS) {
        rows.sort_by_cached_key(|row| {
            triggers.get(row.key).map_or(LineNumber::MAX, |trigger| trigger.line)
        });
    }
    rows
}

/// How an action names a team, a trigger or a tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Naming {
    /// It names none.
    Nothing,
    /// By its place in the list.
    Position(i32),
    /// By its ID.
    Id,
}

impl Naming {
    /// The length of the text decides.
    pub fn of(parameter: &str) -> Naming {
        match value::decimal(parameter) {
            -1 => Naming::Nothing,
            position if parameter.len() < 3 => Naming::Position(position),
            _ => Naming::Id,
        }
    }
}

/// A row of `[Tags]`.
pub struct MapTag<'a> {
    /// Where the row is.
    pub line: LineNumber,
    /// The row's key.
    pub id: &'a str,
    /// The number that says how often it fires.
    pub persistence: i32,
    /// What the map's author calls it.
    pub name: Option<&'a str>,
    /// The map trigger that it springs.
    pub trigger: Option<&'a str>,
}

/// A map's tags, in the order of their rows.
pub fn tags(map: &Document) -> impl Iterator<Item = MapTag<'_>> {
    map.entries(TAGS).map(|row| {
        let mut fields = value::items(row.value);
        let persistence = fields.next().map_or(0, value::decimal);
        let name = fields.next();
        let trigger = fields.next();
        MapTag { line: row.line, id: row.key, persistence, name, trigger }
    })
}

/// A section of placed objects. Fields count from 0, in a map that gives cells as x and y.
pub struct Placement {
    /// Its name.
    pub section: &'static str,
    /// The section in which a lobby's file swaps the types of such objects.
    pub replacements: &'static str,
    /// What it places.
    pub kind: Kind,
    tag_field: usize,
    upgrade_fields: &'static [usize],
}

/// Every section of placed units and buildings.
pub const PLACEMENTS: [Placement; 4] = [
    Placement {
        section: "Units",
        replacements: "ReplaceMapUnits",
        kind: Kind::Vehicle,
        tag_field: 7,
        upgrade_fields: &[],
    },
    Placement {
        section: "Aircraft",
        replacements: "ReplaceMapAircraft",
        kind: Kind::Aircraft,
        tag_field: 7,
        upgrade_fields: &[],
    },
    Placement {
        section: "Infantry",
        replacements: "ReplaceMapInfantry",
        kind: Kind::Infantry,
        tag_field: 8,
        upgrade_fields: &[],
    },
    Placement {
        section: "Structures",
        replacements: "ReplaceMapStructures",
        kind: Kind::Building,
        tag_field: 6,
        upgrade_fields: &[12, 13, 14],
    },
];

/// A unit or a building that stands on the map from the start.
pub struct PlacedObject<'a> {
    /// Where the row is.
    pub line: LineNumber,
    /// The country that has it.
    pub owner: Option<&'a str>,
    /// What it is.
    pub type_id: Option<&'a str>,
    /// Its x and y, or in an old map the cell's number alone.
    pub cell: [Option<i32>; 2],
    /// A unit's group.
    pub group: Option<i32>,
    /// The tag that it carries.
    pub tag: Option<&'a str>,
    /// The buildings that are plugged into it.
    pub upgrades: [Option<&'a str>; 3],
}

/// Whether a map numbers its cells as the first releases did.
pub fn has_old_format(map: &Document) -> bool {
    map.value("Basic", "NewINIFormat").and_then(value::integer).unwrap_or(0) < 4
}

/// Old maps give a cell as one number. A file without `[Basic]` is a part of a newer map.
fn has_cell_numbers(map: &Document) -> bool {
    map.section("Basic").is_some() && has_old_format(map)
}

impl Placement {
    /// What a map places in this section.
    pub fn objects<'a>(&self, map: &'a Document) -> Vec<PlacedObject<'a>> {
        let missing_fields = usize::from(has_cell_numbers(map));
        let mut objects = Vec::new();
        let mut fields = Vec::new();
        for row in map.entries(self.section) {
            fields.clear();
            fields.extend(value::items(row.value));
            let after_cell = |field: usize| fields.get(field - missing_fields).copied();
            let number = |field: usize| fields.get(field).copied().map(value::decimal);
            let mut upgrades = [None; 3];
            for (upgrade, &field) in upgrades.iter_mut().zip(self.upgrade_fields) {
                *upgrade = after_cell(field);
            }
            objects.push(PlacedObject {
                line: row.line,
                owner: fields.first().copied(),
                type_id: fields.get(1).copied(),
                cell: [number(3), if missing_fields == 0 { number(4) } else { None }],
                group: if self.kind == Kind::Building {
                    None
                } else {
                    after_cell(self.tag_field + 2).map(value::decimal)
                },
                tag: after_cell(self.tag_field),
                upgrades,
            });
        }
        objects
    }
}

/// What a map says of a house, in the section of its country or of a start position.
pub struct MapHouse<'a> {
    /// Its `Allies` line.
    pub allies: Option<Entry<'a>>,
    /// Its `ActsLike` line.
    pub acts_like: Option<Entry<'a>>,
    /// The buildings of its base plan, each as `type,x,y`.
    pub nodes: Vec<Entry<'a>>,
}

impl<'a> MapHouse<'a> {
    #[rustfmt::skip]
    const KEYS: [&'static str; 14] = [
        "TechLevel", "Credits", "IQ", "PlayerControl", "Allies", "ActsLike", "Edge", "Color",
        "RatioAITriggerTeam", "RatioTeamAircraft", "RatioTeamInfantry", "RatioTeamUnits",
        "NodeCount", "PercentBuilt",
    ];

    /// Any section can be a house's.
    pub fn of(section: Section<'a>) -> MapHouse<'a> {
        let mut nodes = Vec::new();
        if section.get("NodeCount").is_some() {
            nodes.extend(section.entries().filter(|entry| is_node_key(entry.key)));
        }
        MapHouse { allies: section.get("Allies"), acts_like: section.get("ActsLike"), nodes }
    }

    /// Whether a house has such a key.
    pub fn reads(key: &str) -> bool {
        MapHouse::KEYS.contains(&key) || is_node_key(key)
    }
}

/// Whether a key is that of a building in a base plan: three digits.
pub fn is_node_key(key: &str) -> bool {
    key.len() == 3 && key.bytes().all(|byte| byte.is_ascii_digit())
}

/// A mission puts this many countries in play, from the first on, whatever its rows say.
pub fn countries_in_play(map: &Document) -> usize {
    map.entries("Houses").count()
}

/// A line of a task force, as it is written.
#[derive(Clone, Copy)]
pub struct MemberText<'a> {
    /// How many.
    pub count: i32,
    /// The ID of which unit.
    pub unit: &'a str,
}

/// Reads `count,ID`, with nothing before the comma and anything after a space.
pub fn member(text: &str) -> Option<MemberText<'_>> {
    let (count, rest) = value::split_decimal(text)?;
    let after_comma = trim(rest.strip_prefix(',')?);
    let unit = after_comma.split(|character| character <= ' ').next()?;
    if unit.is_empty() { None } else { Some(MemberText { count, unit }) }
}
