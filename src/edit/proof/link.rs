//! One reference in one trial, with what it meant to its author.

use std::sync::Arc;

use super::fates::Fate;
use super::findings::{Broken, Findings};
use super::spot::Spot;
use super::trial::Trial;
use crate::model::analysis::Referent;
use crate::model::game::{Layer, Place};
use crate::model::references::{Form, Reference, Site};

/// A reference of the new texts that the change may have put wrong.
pub(super) struct Link<'a> {
    pub trial: &'a Trial,
    pub layer: &'a Arc<Layer>,
    pub reference: &'a Reference,
    /// What it meant to its author.
    pub target: Referent<'a>,
    /// False where both sides of a merge have the line, and so have had their say on it.
    pub is_news: bool,
}

impl<'a> Link<'a> {
    /// In the form that can outlive the trial.
    pub(super) fn spot(&self) -> Spot {
        Spot { layer: self.trial.kept(self.layer), reference: *self.reference }
    }

    /// "[Events] 01000004"
    pub(super) fn label(&self) -> String {
        Spot { layer: self.layer.clone(), reference: *self.reference }.label()
    }

    pub(super) fn text(&self) -> &str {
        self.reference.text(&self.layer.document)
    }

    /// What it finds after the change, as it stands.
    pub(super) fn found(&self) -> Option<Referent<'_>> {
        self.trial.new.resolve(&self.layer.document, self.reference)
    }

    /// Whether the game reads the line. A draft may name what it likes.
    pub(super) fn is_read(&self) -> bool {
        match self.reference.site {
            Site::RulesKey | Site::TeamKey => {
                let section = self.layer.document.section_at(self.reference.line);
                let name = section.map_or("", |section| section.name());
                let readers = self.trial.new.section_readers(self.layer.id, name);
                readers.iter().any(|reader| reader.read_in().contains(self.layer.id))
            }
            Site::ArtKey => {
                let line = self.trial.new.game.line(self.layer.loc(self.reference.line));
                line.is_some_and(|(section, entry)| {
                    self.trial.new.rules().art_reader_of(section, entry.key).is_some()
                })
            }
            _ => true,
        }
    }

    /// What becomes of its target. A map that lists a removed object keeps its own, and is told so.
    pub(super) fn fate(&self, findings: &mut Findings) -> Option<&'a Fate> {
        let kind = self.target.kind();
        let id = self.target.id();
        let fate = self.trial.fates.of(kind, id)?;
        if fate.is_removal()
            && let Some(map) = self.trial.new.map_listing(kind, id)
        {
            let map = &map.name;
            findings
                .caveats
                .push(format!("{map} lists {id} too, and will keep only what it writes itself."));
            return None;
        }
        Some(fate)
    }

    /// Whether an AI object is left as the empty one that its name alone creates.
    pub(super) fn is_emptied(&self, now: Referent<'_>) -> bool {
        matches!(now, Referent::Ai { .. }) && now.is_blank() && !self.target.is_blank()
    }

    /// Says that it will not find its target, unless that is no news or does no harm.
    pub(super) fn report_broken(&self, findings: &mut Findings) {
        if !self.is_news || self.reference.site == Site::Switch {
            return;
        }
        let mut instead = None;
        if matches!(self.reference.form, Form::Position(_))
            && let Some(found) = self.found()
            && found.id() != self.target.id()
        {
            instead = Some(found.id().clone());
        }
        let Place { path, line, .. } = self.layer.place(self.reference.line);
        let target = self.target.object_name();
        findings.broken.push(Broken { path, line, label: self.label(), target, instead });
    }
}
