//! What becomes of the section of an object that is renamed or removed, and of lines that inherit
//! from it.

use std::sync::Arc;

use super::fates::{DeclaredFate, Fate};
use super::findings::Findings;
use super::mend::{Mend, SectionRename};
use super::spot::Spot;
use super::trial::Trial;
use crate::model::analysis::Referent;
use crate::model::game::Layer;
use crate::model::references::{Reference, Site};

/// Whether an object takes any key from its section in this layer.
pub(in crate::edit) fn reads_from(reader: Referent<'_>, layer: &Layer) -> bool {
    match reader {
        Referent::Type(object) => {
            let mut entries = layer.document.entries(&object.id);
            entries.any(|entry| layer.engine.key(object.kind, entry.key).is_some())
        }
        Referent::Ai { head, .. } => head.is_read_in(layer.id),
        Referent::MapTrigger { .. } | Referent::Media { .. } => false,
    }
}

/// Like any other use, it needs consent only where nothing takes the object's place.
fn tell_of_left_section(fate: &Fate, text: String, findings: &mut Findings) {
    if *fate == Fate::Removed {
        findings.caveats.push(text);
    } else {
        findings.notes.push(text);
    }
}

/// `reference` is a header, or a line that inherits from a section.
pub(super) fn follow_section(
    trial: &Trial,
    layer: &Arc<Layer>,
    reference: &Reference,
    findings: &mut Findings,
) {
    let name = reference.text(&layer.document);
    let is_header = reference.site == Site::Header;
    let Some(old) = trial.olds.first() else { return };
    for DeclaredFate { object, fate, .. } in trial.fates.of_id(name) {
        let readers = old.section_readers(layer.id, name);
        if !readers.iter().any(|reader| reader.kind() == object.kind) {
            continue;
        }
        let is_shared =
            readers.iter().any(|&other| other.kind() != object.kind && reads_from(other, layer));
        match fate {
            Fate::Renamed(id) if **id == *name => {}
            Fate::Renamed(id) if is_header => {
                findings.mends.push(Mend::RenameSection(SectionRename {
                    layer: trial.kept(layer),
                    old: name.into(),
                    new: id.clone(),
                    keeps_old: is_shared,
                }));
            }
            Fate::Renamed(id) => {
                if !is_shared {
                    let spot = Spot { layer: trial.kept(layer), reference: *reference };
                    findings.mends.push(Mend::Name { spot, id: id.clone(), caveat: None });
                }
            }
            Fate::Replaced(_) | Fate::Removed if is_header => {
                if layer.id.is_map()
                    && !is_shared
                    && trial.new.map_listing(object.kind, name).is_none()
                {
                    let text = format!(
                        "{} has a section [{name}], which will no longer be read.",
                        layer.name
                    );
                    tell_of_left_section(fate, text, findings);
                }
            }
            Fate::Replaced(_) | Fate::Removed => {
                let heir = Spot { layer: layer.clone(), reference: *reference }.label();
                let text = format!(
                    "{heir} inherits from [{name}], so that section stays in {}.",
                    layer.name
                );
                tell_of_left_section(fate, text, findings);
            }
            Fate::Moved => {}
        }
    }
}
