//! All about one unit or building: its keys in groups, then its weapons with their parts, then its art.

use std::sync::Arc;

use super::balance::Counters;
use crate::engine::{KEY_GROUPS, Kind, TypedKey, holds, keys};
use crate::model::analysis::{Analysis, KeyTrace, SectionTrace, Stack};
use crate::model::game::LayerId;
use crate::model::rules::{Object, ObjectId};

/// One key, with the file in which an edit to it takes effect.
pub struct PageRow {
    /// Its lines and its value.
    pub trace: KeyTrace,
    /// The file that wins it.
    pub layer: LayerId,
}

/// Which of a unit's weapons a block is about, and which part of that.
#[derive(Clone, Copy)]
pub struct WeaponPart {
    /// The unit's key that names the weapon.
    pub slot: TypedKey<holds::Reference>,
    /// The weapon's key that names the part. `None` is the weapon itself.
    pub part: Option<TypedKey<holds::Reference>>,
}

/// Some keys of one section.
pub struct PageBlock {
    /// What they are about.
    pub heading: String,
    /// The files that have the section.
    pub stack: Stack,
    /// Its name.
    pub section: Arc<str>,
    /// The keys.
    pub rows: Vec<PageRow>,
    /// The other types that an edit here reaches.
    pub sharers: Vec<ObjectId>,
    /// What a private copy would be of, where one can be made.
    pub weapon_part: Option<WeaponPart>,
}

/// The page of a unit or a building.
pub struct TypePage {
    /// Its own section, group by group.
    pub groups: Vec<PageBlock>,
    /// The sections that it leads to.
    pub parts: Vec<PageBlock>,
    /// Whether the computer could send it, and no task force has it.
    pub lacks_team: bool,
    /// What beats it at equal cost, and what it beats.
    pub counters: Counters,
}

/// The keys that some file writes and the game reads, and the essential ones.
fn rows_of(analysis: &Analysis, trace: &SectionTrace, essential: &[&str]) -> Vec<PageRow> {
    let mut rows = Vec::new();
    for row in trace.rows.iter().filter(|row| row.schema.is_some()) {
        if !row.assignments.is_empty() || essential.contains(&&*row.key) {
            rows.push(PageRow { layer: analysis.layer_for(trace, row), trace: row.clone() });
        }
    }
    rows
}

fn block(
    analysis: &Analysis,
    heading: String,
    stack: Stack,
    section: &Arc<str>,
    essential: &[&str],
) -> PageBlock {
    let mut rows = rows_of(analysis, &analysis.trace(stack, section, true), essential);
    rows.sort_by_key(|row| {
        essential.iter().position(|&key| key == &*row.trace.key).unwrap_or(usize::MAX)
    });
    PageBlock {
        heading,
        stack,
        section: section.clone(),
        rows,
        sharers: Vec::new(),
        weapon_part: None,
    }
}

fn own_groups(analysis: &Analysis, unit: &Object) -> Vec<PageBlock> {
    let mut essential = Vec::new();
    for group in KEY_GROUPS.iter() {
        essential.extend(&group.keys[..group.essential]);
    }
    if unit.kind == Kind::Building {
        essential.retain(|&key| key != keys::techno::SPEED.name());
    }
    let mut rest = rows_of(analysis, &analysis.trace(Stack::Rules, &unit.id, true), &essential);
    let mut groups = Vec::new();
    let mut add = |heading: &str, rows: Vec<PageRow>| {
        if !rows.is_empty() {
            let section = unit.id.clone();
            groups.push(PageBlock {
                heading: heading.into(),
                stack: Stack::Rules,
                section,
                rows,
                sharers: Vec::new(),
                weapon_part: None,
            });
        }
    };
    for group in KEY_GROUPS.iter() {
        let position = |row: &PageRow| group.keys.iter().position(|&key| key == &*row.trace.key);
        let mut rows: Vec<PageRow> = rest.extract_if(.., |row| position(row).is_some()).collect();
        rows.sort_by_key(position);
        add(group.heading, rows);
    }
    let is_sound =
        |row: &mut PageRow| row.trace.schema.is_some_and(|key| key.value_type.names_sounds());
    add("Sounds", rest.extract_if(.., is_sound).collect());
    add("Other keys", rest);
    groups
}

fn weapon_blocks(analysis: &Analysis, unit: &Object) -> Vec<PageBlock> {
    let rules = analysis.rules();
    let mut blocks = Vec::new();
    let mut shown = Vec::new();
    for slot in keys::WEAPON_SLOTS {
        let Some(weapon) = rules.follow(unit, slot) else { continue };
        for part in [None, Some(keys::weapon::WARHEAD), Some(keys::weapon::PROJECTILE)] {
            let (object, heading) = match part {
                None => (Some(weapon), format!("{} weapon", slot.name())),
                Some(key) => (rules.follow(weapon, key), key.name().into()),
            };
            let Some(object) = object else { continue };
            if shown.contains(&object.handle) {
                continue;
            }
            shown.push(object.handle);
            let mut sharers = rules.carriers(&[object.handle].into_iter().collect());
            sharers.retain(|&sharer| sharer != unit.handle);
            let essential = ["Damage", "ROF", "Range", "Warhead", "Projectile", "Verses", "AA"];
            let keys = block(analysis, heading, Stack::Rules, &object.id, &essential);
            blocks.push(PageBlock {
                sharers,
                weapon_part: Some(WeaponPart { slot, part }),
                ..keys
            });
        }
    }
    blocks
}

impl TypePage {
    /// In one scenario.
    pub fn of(analysis: &Analysis, unit: &Object) -> TypePage {
        let rules = analysis.rules();
        let mut parts = weapon_blocks(analysis, unit);
        let image = unit.image();
        let mut art =
            block(analysis, "Art".into(), Stack::Art, &image, &["Cameo", "Sequence", "Voxel"]);
        art.sharers = rules.art_readers(&image).map(|reader| reader.handle).collect();
        art.sharers.retain(|&sharer| sharer != unit.handle);
        parts.push(art);

        let mut members = analysis.ai().task_forces.all().iter().flat_map(|force| force.members());
        let lacks_team = unit.kind != Kind::Building
            && unit.is_buildable()
            && members.all(|member| member.unit() != Some(unit.handle));
        let counters = Counters::of(rules, analysis.scenario.mode, unit);
        TypePage { groups: own_groups(analysis, unit), parts, lacks_team, counters }
    }
}
