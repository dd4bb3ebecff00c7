//! Which types a table has, and in which order.

use std::cmp::Ordering;

use super::TableColumn;
use crate::engine::Kind;
use crate::format::ini::value;
use crate::insight::balance::sides_of;
use crate::model::analysis::{Analysis, Query};
use crate::model::rules::{Object, Origin, Rules};

pub(super) const ID_HEADING: &str = "ID";

/// The kinds that have tables, the most wanted first.
#[rustfmt::skip]
pub const TABLE_KINDS: [Kind; 19] = [
    Kind::Infantry, Kind::Vehicle, Kind::Aircraft, Kind::Building, Kind::Weapon, Kind::Warhead,
    Kind::Projectile, Kind::SuperWeapon, Kind::Country, Kind::Side, Kind::Difficulty, Kind::Tiberium,
    Kind::Land, Kind::Terrain, Kind::Smudge, Kind::Overlay, Kind::Particle, Kind::ParticleSystem,
    Kind::VoxelAnim,
];

/// Which types are wanted. Only units and buildings have a side, or can be built.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RowFilter {
    /// Words that the ID and the name must have.
    pub text: String,
    /// The position of a side that may own them.
    pub side: Option<usize>,
    /// Only those that a player can build.
    pub is_buildable_only: bool,
}

/// In the engine's order, without the blanks that a mistyped name has made.
pub fn table_rows<'a>(rules: &'a Rules, kind: Kind, filter: &RowFilter) -> Vec<&'a Object> {
    let query = Query::new(&filter.text);
    let mut rows = Vec::new();
    for object in rules.of_kind(kind) {
        let is_blank = matches!(object.origin, Origin::Named(_)) && object.read_in.is_empty();
        let is_first =
            rules.find(kind, &object.id).is_some_and(|first| first.handle == object.handle);
        let is_wanted = !Kind::TECHNOS.contains(&kind)
            || ((!filter.is_buildable_only || object.is_buildable())
                && filter.side.is_none_or(|side| sides_of(rules, object).contains(&side)));
        if is_first && !is_blank && is_wanted && query.matches(&[&object.id, object.name()]) {
            rows.push(object);
        }
    }
    rows
}

/// What a cell is sorted by: numbers, then texts.
struct SortKey {
    number: Option<f64>,
    text: String,
}

impl SortKey {
    fn order(&self, other: &SortKey) -> Ordering {
        match (self.number, other.number) {
            (Some(own), Some(others)) => own.total_cmp(&others),
            _ => self
                .number
                .is_none()
                .cmp(&other.number.is_none())
                .then_with(|| self.text.cmp(&other.text)),
        }
    }
}

/// By a column, or else by name. Empty cells come last either way.
pub fn sort_rows<'a>(
    analysis: &'a Analysis,
    rows: &mut Vec<&'a Object>,
    column: Option<&TableColumn>,
    is_descending: bool,
) {
    let mut keyed = Vec::new();
    for row in rows.drain(..) {
        let text =
            column.map_or_else(|| row.name().into(), |column| column.cell(analysis, row).text);
        let number = if value::is_plain_float(&text) { value::float(&text) } else { None };
        keyed.push((SortKey { number, text: text.to_lowercase() }, row));
    }
    keyed.sort_by(|(a, _), (b, _)| {
        let order = if is_descending { b.order(a) } else { a.order(b) };
        a.text.is_empty().cmp(&b.text.is_empty()).then(order)
    });
    rows.extend(keyed.into_iter().map(|(_, row)| row));
}

/// The header, then each type's ID and its values in game.
pub fn table_of(
    analysis: &Analysis,
    rows: &[&Object],
    columns: &[TableColumn],
) -> Vec<Vec<String>> {
    let mut header = vec![ID_HEADING.to_owned()];
    header.extend(columns.iter().map(TableColumn::name));
    let mut table = vec![header];
    for row in rows {
        let mut cells = vec![row.id.to_string()];
        cells.extend(columns.iter().map(|column| column.cell(analysis, row).text));
        table.push(cells);
    }
    table
}
