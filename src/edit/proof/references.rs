//! Every reference has to find what it found before, or what took that object's place.

use std::sync::Arc;

use super::fates::{Destiny, Fate};
use super::findings::{Broken, Findings};
use super::mend::{Mend, Renumbering};
use super::shift::Shift;
use super::spot::Spot;
use super::trial::Trial;
use super::{Baseline, Proof};
use crate::engine::{AiKind, Among, Kind, ObjectKind, Packed, start_position_of_number};
use crate::format::ini::{Document, value};
use crate::model::analysis::{Analysis, Referent};
use crate::model::game::{Layer, LayerSet, Place};
use crate::model::references::{Counting, Form, Reference, Site, Word};
use crate::model::scripting::{self, Naming};

/// One reference in one trial.
struct Link<'a> {
    trial: &'a Trial,
    layer: &'a Arc<Layer>,
    reference: &'a Reference,
    /// What it meant to its author.
    target: Referent<'a>,
    /// False where both sides of a merge have the line, and so have had their say on it.
    is_news: bool,
}

impl Link<'_> {
    fn spot(&self) -> Spot {
        Spot { layer: self.trial.kept(self.layer), reference: *self.reference }
    }

    fn label(&self) -> String {
        Spot { layer: self.layer.clone(), reference: *self.reference }.label()
    }

    fn text(&self) -> &str {
        self.reference.text(&self.layer.document)
    }

    fn found(&self) -> Option<Referent<'_>> {
        self.trial.new.resolve(&self.layer.document, self.reference)
    }

    fn generation(&self) -> usize {
        let bases = self.layer.bases().len();
        let is_inherited = || self.layer.place(self.reference.line).path != self.layer.path;
        if self.layer.id.is_map() && bases > 0 && is_inherited() { bases } else { 0 }
    }

    /// Whether the game reads the line. A draft may name what it likes.
    fn is_read(&self) -> bool {
        match self.reference.site {
            Site::RulesKey | Site::TeamKey => {
                let section = self.layer.document.section_at(self.reference.line);
                let name = section.map_or("", |section| section.name());
                let readers = self.trial.new.section_readers(self.layer.id, name);
                readers.iter().any(|reader| reader.read_in().contains(self.layer.id))
            }
            // The art creates what it names, which our replay of the rules does not know.
            Site::ArtKey => false,
            _ => true,
        }
    }

    fn report_broken(&self, findings: &mut Findings) {
        if !self.is_news || self.reference.site == Site::Switch {
            return;
        }
        let is_position = matches!(self.reference.form, Form::Position(_));
        let instead = self.found().filter(|found| is_position && found.id() != self.target.id());
        let Place { path, line, .. } = self.layer.place(self.reference.line);
        findings.broken.push(Broken {
            path,
            line,
            label: self.label(),
            target: self.target.object_name(),
            instead: instead.map(|found| found.id().clone()),
        });
    }
}

/// Whether `other` has the line of `layer` in which the reference stands.
fn has_line(other: Option<&Arc<Layer>>, layer: &Layer, reference: &Reference) -> bool {
    let document = &layer.document;
    let (Some(section), Some(entry)) =
        (document.section_at(reference.line), document.entry_at(reference.line))
    else {
        return false;
    };
    other.and_then(|other| other.document.value(section.name(), entry.key)) == Some(entry.value)
}

/// Like any other use, it needs consent only where nothing takes the object's place.
fn tell_of_left_section(fate: &Fate, text: String, findings: &mut Findings) {
    if *fate == Fate::Removed {
        findings.caveats.push(text);
    } else {
        findings.notes.push(text);
    }
}

fn names_types(among: Among) -> bool {
    matches!(among, Among::One(ObjectKind::Type(_)) | Among::Units | Among::Technos)
}

/// The text with which a positional reference finds `wanted`, if there is one.
fn position_text(link: &Link<'_>, counting: Counting, wanted: Referent<'_>) -> Option<String> {
    let position = wanted.position();
    let is_country = wanted.kind() == ObjectKind::Type(Kind::Country);
    match counting {
        Counting::FromZero if is_country && start_position_of_number(position as i32).is_some() => {
            None
        }
        Counting::FromZero => Some(position.to_string()),
        Counting::FromOne => Some((position + 1).to_string()),
        Counting::WithSelector => {
            let selector = Packed::of(value::decimal(link.text())).detail;
            Some(Packed { position, detail: selector }.argument().to_string())
        }
        // No later edit can shift an ID. A tag's ID, though, would create it early and shift others.
        Counting::Short => {
            let can_use_id = Naming::of(wanted.id()) == Naming::Id;
            let is_tag = wanted.kind() == ObjectKind::Ai(AiKind::Tag);
            if position < 100 && (is_tag || !can_use_id) {
                Some(position.to_string())
            } else {
                can_use_id.then(|| wanted.id().to_string())
            }
        }
    }
}

/// One type in two slots is never filled, so a replacement that is a member already gets the count.
fn merged_member(link: &Link<'_>, replacement: &str) -> Option<Mend> {
    let engine = link.layer.engine;
    if link.reference.site != Site::Member {
        return None;
    }
    let document = &link.layer.document;
    let count = scripting::member(document.entry_at(link.reference.line)?.value)?.count;
    for entry in document.section_at(link.reference.line)?.entries() {
        if engine.slot(AiKind::TaskForce, entry.key).is_some()
            && let Some(scripting::MemberText { count: present, unit: id }) =
                scripting::member(entry.value)
            && id.eq_ignore_ascii_case(replacement)
        {
            let value = format!("{},{id}", present.saturating_add(count));
            return Some(Mend::Erase {
                spot: link.spot(),
                instead: Some((entry.key.into(), value)),
            });
        }
    }
    None
}

impl Proof<'_> {
    /// `own_shift` is how the lists differ with the trial's map, if the change is to that map.
    pub(super) fn compare_references(
        &self,
        trial: &Trial,
        own_shift: &Shift,
        findings: &mut Findings,
    ) {
        if self.shift.is_empty() && own_shift.is_empty() {
            return;
        }
        let setting: Arc<str> = trial.setting().into();
        for layer in trial.new.game.layers(trial.new.scenario.layers()) {
            let Some(written) = trial.written.slot(layer.id) else { continue };
            let is_below_map = trial.has_map() && !layer.id.is_map();
            if self.declared.replaced_layers.contains(layer.id)
                && self.editor.analysis.game.is_open(layer)
                || is_below_map && own_shift.is_empty() && !self.may_count_into_map(layer, trial)
            {
                continue;
            }
            let known = self.known_to_undo(layer);
            // Renumbering adds no reference and removes none, so the two lists run alike.
            for (was, now) in written.references().iter().zip(layer.references()) {
                if !self.may_be_affected(written, was, own_shift, is_below_map)
                    || known.is_some() && has_line(known.as_ref(), written, was)
                {
                    continue;
                }
                if was.among == Among::Sections {
                    self.follow_section(trial, layer, now, findings);
                    continue;
                }
                let Some((author, is_news)) = self.author_of(trial, written, was) else { continue };
                let Some(target) = author.resolve(&written.document, was) else { continue };
                let link = Link { trial, layer, reference: now, target, is_news };
                match was.form {
                    Form::Position(counting) => {
                        self.keep_position(&link, counting, &setting, findings);
                    }
                    Form::Id | Form::IdOrName => self.keep_name(&link, findings),
                }
            }
        }
    }

    /// The layer as it was when the step that is being undone was proved.
    fn known_to_undo(&self, layer: &Layer) -> Option<Arc<Layer>> {
        let Baseline::Undone { known, .. } = self.baseline else { return None };
        if let Some(open) = known.analysis.game.slots().find(|open| open.file == layer.file) {
            return Some(open.clone());
        }
        Some(known.index().get(&layer.path)?.files.map.unshelved())
    }

    /// Whether a global layer's positions can mean something else with a map than without.
    fn may_count_into_map(&self, layer: &Layer, trial: &Trial) -> bool {
        let Some(files) = trial.new.game.map_files() else { return false };
        LayerSet::AI.contains(layer.id)
            && self
                .shift
                .moved_lists()
                .any(|kind| files.extends(kind) && layer.mentions().last_position(kind).is_some())
    }

    fn may_be_affected(
        &self,
        layer: &Layer,
        reference: &Reference,
        own_shift: &Shift,
        is_below_map: bool,
    ) -> bool {
        let document = &layer.document;
        if matches!(reference.form, Form::Position(_)) {
            return reference.position(document).is_some_and(|(kind, _)| {
                let has_moved = |shift: &Shift| shift.first_moved(kind).is_some();
                // What a map creates by naming it comes after whatever else has moved.
                let is_near_a_shift = match kind {
                    ObjectKind::Type(_) => self.shift.has_types,
                    ObjectKind::Ai(_) | ObjectKind::MapTrigger => self.shift.has_ai,
                };
                has_moved(&self.shift)
                    || has_moved(own_shift)
                    || layer.id.is_map() && is_near_a_shift
            });
        }
        if matches!(self.baseline, Baseline::Earlier(_)) || is_below_map && own_shift.is_empty() {
            return false;
        }
        let word = Word::of(reference.text(document));
        let is_among_shifted = reference.among == Among::Sections
            || if names_types(reference.among) { self.shift.has_types } else { self.shift.has_ai };
        own_shift.has_word(word) || !is_below_map && is_among_shifted && self.shift.has_word(word)
    }

    /// The load in which a line was written, and whether it is the only one that has the line.
    fn author_of<'t>(
        &self,
        trial: &'t Trial,
        layer: &Layer,
        reference: &Reference,
    ) -> Option<(&'t Analysis, bool)> {
        if matches!(self.baseline, Baseline::Edited) {
            return Some((trial.olds.first()?, true));
        }
        let mut authors =
            trial.olds.iter().filter(|old| has_line(old.game.layer(layer.id), layer, reference));
        let first = authors.next()?;
        let Some(second) = authors.next() else { return Some((first, true)) };
        // A replacement can leave a number as it was and still give it a new meaning.
        let meaning = |load: &Analysis| {
            load.resolve(&layer.document, reference).map(|found| found.object_name())
        };
        let author = if meaning(second) == meaning(&trial.new) { second } else { first };
        Some((author, false))
    }

    /// What becomes of an object for this link. A map that lists it too keeps its own.
    fn fate_for<'l>(&self, link: &Link<'l>, findings: &mut Findings) -> Option<&'l Fate> {
        let (kind, id) = (link.target.kind(), link.target.id());
        let fate = link.trial.fates.of(kind, id)?;
        if link.trial.fates.is_removed(kind, id)
            && let Some(map) = link.trial.new.map_listing(kind, id)
        {
            findings.caveats.push(format!(
                "{} lists {id} too, and will keep only what it writes itself.",
                map.name
            ));
            return None;
        }
        Some(fate)
    }

    fn keep_position(
        &self,
        link: &Link<'_>,
        counting: Counting,
        setting: &Arc<str>,
        findings: &mut Findings,
    ) {
        let (target, new) = (link.target, &link.trial.new);
        let is_from_map = target.created().is_some_and(|loc| loc.layer.is_map());
        let is_below_map = link.trial.has_map() && !link.layer.id.is_map();
        if is_below_map && !is_from_map && target.kind() != ObjectKind::Ai(AiKind::Script) {
            // The trial without a map has seen to it.
            return;
        }
        let fate = self.fate_for(link, findings);
        let wanted = match fate {
            Some(Fate::Removed) => None,
            Some(Fate::Replaced(id)) => new.find(target.kind(), id),
            // The old ID counts until the rename has reached the registry.
            Some(Fate::Renamed(id)) => {
                new.find(target.kind(), id).or_else(|| new.find(target.kind(), target.id()))
            }
            Some(Fate::Moved) | None => new.find(target.kind(), target.id()),
        };
        let Some(wanted) = wanted else {
            if fate.is_none()
                && let Referent::Type(object) = target
            {
                self.keep_alive(link.trial, object, findings);
            }
            return link.report_broken(findings);
        };
        let is_found = link.found().is_some_and(|found| found.position() == wanted.position());
        let text = if is_found { None } else { position_text(link, counting, wanted) };
        if !is_found && text.is_none() {
            return link.report_broken(findings);
        }
        if wanted.is_blank() && !target.is_blank() && matches!(wanted.kind(), ObjectKind::Ai(_)) {
            link.report_broken(findings);
        }
        let is_for_one_map = is_below_map && self.shift.first_moved(target.kind()).is_none();
        findings.numbers.push(Renumbering {
            spot: link.spot(),
            text,
            target: wanted.id().clone(),
            setting: setting.clone(),
            generation: if is_for_one_map { None } else { Some(link.generation()) },
        });
    }

    fn keep_name(&self, link: &Link<'_>, findings: &mut Findings) {
        let (target, site) = (link.target, link.reference.site);
        let is_by_id =
            link.reference.form == Form::Id || target.id().eq_ignore_ascii_case(link.text());
        match self.fate_for(link, findings) {
            Some(Fate::Renamed(id)) if is_by_id => self.follow_rename(link, id, findings),
            Some(Fate::Replaced(_) | Fate::Removed)
                if matches!(site, Site::Listing | Site::Switch) => {}
            Some(Fate::Replaced(_)) if site == Site::SwappedType => link.report_broken(findings),
            Some(Fate::Replaced(id)) => {
                let exists =
                    link.trial.new.find(target.kind(), id).is_some_and(|new| !new.is_blank());
                let caveat = (!exists && link.is_read()).then(|| {
                    format!(
                        "{id} takes the place of {}, but {} lacks it.",
                        target.id(),
                        link.trial.setting()
                    )
                });
                match merged_member(link, id) {
                    Some(_) if self.is_section_split(link) => {
                        let (label, name) = (link.label(), &link.layer.name);
                        let caveat = format!(
                            "{label} in {name} will put {id} in a second slot, and such a team is never filled. Maps share that task force through BasedOn, so join the slots by hand."
                        );
                        self.write_id(link, id, Some(caveat), findings);
                    }
                    Some(mend) => findings.mends.push(mend),
                    None => self.write_id(link, id, caveat, findings),
                }
            }
            Some(Fate::Removed) => link.report_broken(findings),
            _ if site == Site::Listing => {}
            Some(Fate::Renamed(_) | Fate::Moved) | None => self.keep_target(link, findings),
        }
    }

    /// Whether some map takes the lines of the link's section from more than one file.
    fn is_section_split(&self, link: &Link<'_>) -> bool {
        let Place { path, document, line, .. } = link.layer.place(link.reference.line);
        let Some(section) = document.section_at(line) else { return false };
        let has_section = |text: &Document| text.written_section(section.name()).is_some();
        self.editor.index().files().iter().any(|file| {
            let map = &file.files.map;
            let texts = map.bases().iter().map(|base| &base.document).chain([&map.source]);
            !map.bases().is_empty()
                && map.paths().any(|own| *own == *path)
                && texts.filter(|text| has_section(text)).count() > 1
        })
    }

    fn follow_rename(&self, link: &Link<'_>, id: &Arc<str>, findings: &mut Findings) {
        if link.text() == &**id {
            return;
        }
        // A trigger's line counts only under the first spelling, and a second would now replace it.
        let is_dead_line = link.reference.site == Site::Listing
            && link.target.kind() == ObjectKind::Ai(AiKind::AiTrigger)
            && link.text() != &**link.target.id()
            && !link.target.is_blank();
        if is_dead_line {
            findings.mends.push(Mend::Erase { spot: link.spot(), instead: None });
        } else {
            self.write_id(link, id, None, findings);
        }
    }

    /// The object stays, but another may now answer to the text, or its name may have changed.
    fn keep_target(&self, link: &Link<'_>, findings: &mut Findings) {
        let (target, new) = (link.target, &link.trial.new);
        let kind = target.kind();
        let wanted = new.find(kind, link.trial.fates.id_after(kind, target.id()));
        let is_lost = |wanted: Referent<'_>| {
            wanted.is_blank() && !target.is_blank() && matches!(kind, ObjectKind::Ai(_))
        };
        let Some(wanted) = wanted.filter(|&wanted| !is_lost(wanted)) else {
            if !target.is_blank() && link.is_read() {
                link.report_broken(findings);
            }
            return;
        };
        let is_wanted =
            |found: Referent<'_>| found.kind() == kind && found.position() == wanted.position();
        if link.found().is_some_and(is_wanted) {
            return;
        }
        if link.reference.form != Form::IdOrName {
            return link.report_broken(findings);
        }
        match new.find_called(kind, wanted.id()) {
            Some(earlier) if !is_wanted(earlier) => findings.refusals.push(format!(
                "{} is the ID of a later {kind}. Names are matched too, so what uses that would get {} instead.",
                wanted.id(),
                earlier.id()
            )),
            _ => self.write_id(link, wanted.id(), None, findings),
        }
    }

    fn write_id(
        &self,
        link: &Link<'_>,
        id: &Arc<str>,
        caveat: Option<String>,
        findings: &mut Findings,
    ) {
        let engine = self.editor.analysis.engine();
        let safe_id_length = engine.limits.safe_id_length;
        let fits = match link.reference.site {
            Site::AiTrigger => id.len() <= engine.limits.safe_id_length,
            Site::Action => {
                id.len() <= engine.limits.safe_id_length && Naming::of(id) == Naming::Id
            }
            _ => true,
        };
        if fits {
            findings.mends.push(Mend::Name { spot: link.spot(), id: id.clone(), caveat });
        } else {
            findings.refusals.push(format!(
                "A trigger or a map action cannot hold the ID {id}. Give it one of 3 to {safe_id_length} characters first."
            ));
        }
    }

    /// A header, or a line that inherits from a section.
    fn follow_section(
        &self,
        trial: &Trial,
        layer: &Arc<Layer>,
        reference: &Reference,
        findings: &mut Findings,
    ) {
        let name = reference.text(&layer.document);
        let Some(old) = trial.olds.first() else { return };
        for Destiny { object, fate, .. } in trial.fates.of_id(name) {
            let readers = old.section_readers(layer.id, name);
            if !readers.iter().any(|reader| reader.kind() == object.kind) {
                continue;
            }
            let is_shared = readers
                .iter()
                .any(|&other| other.kind() != object.kind && reads_from(other, layer));
            let spot = Spot { layer: layer.clone(), reference: *reference };
            match (fate, reference.site) {
                (Fate::Renamed(id), _) if **id == *name => {}
                (Fate::Renamed(id), Site::Header) => findings.mends.push(Mend::RenameSection {
                    layer: trial.kept(layer),
                    old: name.into(),
                    new: id.clone(),
                    keeps_old: is_shared,
                }),
                (Fate::Renamed(id), _) if !is_shared => {
                    let spot = Spot { layer: trial.kept(layer), ..spot };
                    findings.mends.push(Mend::Name { spot, id: id.clone(), caveat: None });
                }
                (Fate::Replaced(_) | Fate::Removed, Site::Header)
                    if layer.id.is_map()
                        && !is_shared
                        && trial.new.map_listing(object.kind, name).is_none() =>
                {
                    let text = format!(
                        "{} has a section [{name}], which will no longer be read.",
                        layer.name
                    );
                    tell_of_left_section(fate, text, findings);
                }
                (Fate::Replaced(_) | Fate::Removed, Site::Inheritance) => {
                    let text = format!(
                        "{} inherits from [{name}], so that section stays in {}.",
                        spot.label(),
                        layer.name
                    );
                    tell_of_left_section(fate, text, findings);
                }
                _ => {}
            }
        }
    }
}

/// Whether an object takes any key from its section in this layer.
pub(in crate::edit) fn reads_from(reader: Referent<'_>, layer: &Layer) -> bool {
    match reader {
        Referent::Type(object) => layer
            .document
            .entries(&object.id)
            .any(|entry| layer.engine.key(object.kind, entry.key).is_some()),
        Referent::Ai { head, .. } => head.is_read_in(layer.id),
        Referent::MapTrigger { .. } => false,
    }
}
