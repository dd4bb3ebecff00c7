//! References in rules and art sections.

use super::{Form, Reader, Site};
use crate::engine::keys;
use crate::engine::{Among, ENABLE_SECTION, KeyHome, Kind, NamingKey, SIDES, is_registry};
use crate::format::ini::{Section, trim, value};

/// Whether a section's keys are IDs or mean nothing, so that none of them is a setting.
pub(super) fn is_list(section: &str) -> bool {
    is_registry(section) || section == ENABLE_SECTION
}

/// Its `TurretAnim` is then the name of a file.
fn has_voxel_turret(building: Section<'_>) -> bool {
    let flags = [keys::building::TURRET_ANIM_IS_VOXEL, keys::building::BARREL_ANIM_IS_VOXEL];
    flags.iter().any(|flag| building.value(flag.name()).and_then(value::boolean) == Some(true))
}

impl Reader<'_> {
    /// The section's own name, and those of the sections that it inherits from.
    pub(super) fn read_header(&mut self, section: Section<'_>) {
        if is_list(section.name()) {
            return;
        }
        let mut add = |line, name, site| self.add(line, name, site, Among::Sections, Form::Id);
        add(section.header_line(), section.name(), Site::Header);
        if let Some(entry) = section.get("BaseSection") {
            add(entry.line, entry.value, Site::Inheritance);
        }
        if let Some(entry) = section.get("$Inherits") {
            for parent in value::items(entry.value) {
                add(entry.line, trim(parent), Site::Inheritance);
            }
        }
    }

    pub(super) fn read_rules_section(&mut self, section: Section<'_>) {
        let name = section.name();
        if let Some(kind) = Kind::of_registry(name) {
            self.read_registry(section, Among::types(kind));
        } else if Kind::Powerups.fixed_sections().contains(&name) {
            for entry in section.entries() {
                if let Some(animation) = value::items(entry.value).nth(1) {
                    self.add(
                        entry.line,
                        trim(animation),
                        Site::RulesKey,
                        Among::types(Kind::Animation),
                        Form::Id,
                    );
                }
            }
        } else if name == SIDES {
            let among = Among::types(Kind::Country);
            for entry in section.entries() {
                for country in value::items(entry.value) {
                    self.add(entry.line, country, Site::SideList, among, Form::IdOrName);
                }
            }
        } else if !is_list(name) {
            self.read_naming_keys(section, KeyHome::Rules, Site::RulesKey);
        }
    }

    pub(super) fn read_registry(&mut self, section: Section<'_>, among: Among) {
        for entry in section.entries() {
            self.add(entry.line, entry.value, Site::Listing, among, Form::Id);
        }
    }

    pub(super) fn read_art_section(&mut self, section: Section<'_>) {
        self.read_naming_keys(section, KeyHome::Art, Site::ArtKey);
    }

    fn read_naming_keys(&mut self, section: Section<'_>, home: KeyHome, site: Site) {
        for entry in section.entries() {
            let Some(NamingKey { among, is_list }) = self.engine.naming_key(home, entry.key) else {
                continue;
            };
            if entry.key == keys::building::TURRET_ANIM.name() && has_voxel_turret(section) {
                continue;
            }
            let form = if among == Among::types(Kind::Country) { Form::IdOrName } else { Form::Id };
            if is_list {
                for name in value::items(entry.value) {
                    self.add(entry.line, name, site, among, form);
                }
            } else {
                self.add(entry.line, entry.value, site, among, form);
            }
        }
    }
}
