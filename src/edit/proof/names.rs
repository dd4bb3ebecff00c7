//! What a reference by ID or name needs in order to go on meaning the same.

use std::sync::Arc;

use super::Proof;
use super::fates::Fate;
use super::findings::Findings;
use super::link::Link;
use super::mend::{JoinedSlot, Mend};
use crate::engine::{AiKind, ObjectKind};
use crate::model::analysis::Referent;
use crate::model::game::{Layer, Place};
use crate::model::references::{Form, Site};
use crate::model::scripting::{self, Naming};

/// One type in two slots is never filled, so a replacement that is a member already gets the count.
fn joined_slot(link: &Link<'_>, replacement: &str) -> Option<JoinedSlot> {
    if link.reference.site != Site::Member {
        return None;
    }
    let document = &link.layer.document;
    let replaced = scripting::member(document.entry_at(link.reference.line)?.value)?;
    for entry in document.section_at(link.reference.line)?.entries() {
        if link.layer.engine.slot(AiKind::TaskForce, entry.key).is_some()
            && let Some(member) = scripting::member(entry.value)
            && member.unit.eq_ignore_ascii_case(replacement)
        {
            let value = format!("{},{}", member.count.saturating_add(replaced.count), member.unit);
            return Some(JoinedSlot { key: entry.key.into(), value });
        }
    }
    None
}

/// How many of a map's own file and its bases have a section.
fn files_with_section(map: &Layer, section: &str) -> usize {
    let texts = map.bases().iter().map(|base| &base.document).chain([&map.source]);
    texts.filter(|text| text.written_section(section).is_some()).count()
}

/// Asks for the link to name an ID, or refuses the change if its line cannot hold that.
fn write_id(link: &Link<'_>, id: &Arc<str>, caveat: Option<String>, findings: &mut Findings) {
    let longest = link.layer.engine.limits.safe_id_length;
    let fits = match link.reference.site {
        Site::AiTrigger => id.len() <= longest,
        Site::Action => id.len() <= longest && Naming::of(id) == Naming::Id,
        _ => true,
    };
    if fits {
        findings.mends.push(Mend::Name { spot: link.spot(), id: id.clone(), caveat });
    } else {
        findings.refusals.push(format!(
            "An AI trigger or a map action cannot hold the ID {id}. \
             Give it one of 3 to {longest} characters first."
        ));
    }
}

fn follow_rename(link: &Link<'_>, id: &Arc<str>, findings: &mut Findings) {
    if link.text() == &**id {
        return;
    }
    // An AI trigger's line counts only under the first spelling. Renamed, a second would replace it.
    let is_dead_line = link.reference.site == Site::Listing
        && link.target.kind() == ObjectKind::Ai(AiKind::AiTrigger)
        && link.text() != &**link.target.id()
        && !link.target.is_blank();
    if is_dead_line {
        findings.mends.push(Mend::Erase { spot: link.spot(), instead: None });
    } else {
        write_id(link, id, None, findings);
    }
}

/// The object stays, but another may have come to answer to the text, or its name has changed.
fn keep_target(link: &Link<'_>, findings: &mut Findings) {
    let new = &link.trial.new;
    let kind = link.target.kind();
    let wanted = match new.find(kind, link.trial.fates.id_after(kind, link.target.id())) {
        Some(wanted) if !link.is_emptied(wanted) => wanted,
        _ => {
            if !link.target.is_blank() && link.is_read() {
                link.report_broken(findings);
            }
            return;
        }
    };
    let is_wanted =
        |found: Referent<'_>| found.kind() == kind && found.position() == wanted.position();
    if link.found().is_some_and(is_wanted) {
        return;
    }
    if link.reference.form != Form::IdOrName {
        link.report_broken(findings);
    } else if let Some(earlier) = new.find_called(kind, wanted.id())
        && !is_wanted(earlier)
    {
        findings.refusals.push(format!(
            "{} is the ID of a later {kind}. \
             Names are matched too, so what uses that would get {} instead.",
            wanted.id(),
            earlier.id()
        ));
    } else {
        write_id(link, wanted.id(), None, findings);
    }
}

impl Proof<'_> {
    pub(super) fn keep_name(&self, link: &Link<'_>, findings: &mut Findings) {
        let site = link.reference.site;
        let is_by_id =
            link.reference.form == Form::Id || link.target.id().eq_ignore_ascii_case(link.text());
        match link.fate(findings) {
            Some(Fate::Renamed(id)) if is_by_id => follow_rename(link, id, findings),
            // The edit itself has seen to the lines that list or switch what it removes.
            Some(Fate::Replaced(_) | Fate::Removed)
                if matches!(site, Site::Listing | Site::Switch) => {}
            Some(Fate::Replaced(_)) if site == Site::SwappedType => link.report_broken(findings),
            Some(Fate::Replaced(id)) => self.follow_replacement(link, id, findings),
            Some(Fate::Removed) => link.report_broken(findings),
            Some(Fate::Renamed(_) | Fate::Moved) | None => {
                if site != Site::Listing {
                    keep_target(link, findings);
                }
            }
        }
    }

    fn follow_replacement(&self, link: &Link<'_>, id: &Arc<str>, findings: &mut Findings) {
        let mut caveat = None;
        if let Some(slot) = joined_slot(link, id) {
            if !self.is_section_split(link) {
                findings.mends.push(Mend::Erase { spot: link.spot(), instead: Some(slot) });
                return;
            }
            caveat = Some(format!(
                "{} in {} will put {id} in a second slot, and such a team is never filled. \
                 Maps share that task force through BasedOn, so join the slots by hand.",
                link.label(),
                link.layer.name
            ));
        } else if link.trial.new.find(link.target.kind(), id).is_none_or(Referent::is_blank)
            && link.is_read()
        {
            let old_id = link.target.id();
            caveat = Some(format!(
                "{id} takes the place of {old_id}, but {} lacks it.",
                link.trial.occasion
            ));
        }
        write_id(link, id, caveat, findings);
    }

    /// Whether some map takes the lines of the link's section from more than one file.
    fn is_section_split(&self, link: &Link<'_>) -> bool {
        let Place { path, document, line, .. } = link.layer.place(link.reference.line);
        let Some(section) = document.section_at(line) else { return false };
        self.editor.index().files().iter().any(|file| {
            let map = &file.files.map;
            !map.bases().is_empty()
                && map.paths().any(|own| *own == *path)
                && files_with_section(map, section.name()) > 1
        })
    }
}
