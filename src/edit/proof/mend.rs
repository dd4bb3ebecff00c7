//! The lines that the proof writes, so that names and sections keep their meanings.

use std::sync::Arc;

use super::mended::Mended;
use super::rewrite::Rewrites;
use super::spot::{Shelf, Spot};
use super::{Case, findings_of};
use crate::edit::transaction::Edit;
use crate::edit::{Refusal, refuse};
use crate::engine::Kind;
use crate::model::game::{Layer, Place, file_name};

/// A change to what files define and name. It can alter the lists, so trials follow it.
pub(super) enum Mend {
    /// Names an object by this ID.
    Name {
        spot: Spot,
        id: Arc<str>,
        caveat: Option<String>,
    },
    /// Takes out a line.
    Erase {
        spot: Spot,
        instead: Option<JoinedSlot>,
    },
    RenameSection(SectionRename),
    List(NewListing),
}

/// The new line of a task force's member that takes over the count of an erased one.
pub(super) struct JoinedSlot {
    pub key: String,
    pub value: String,
}

/// A section's new name, in a layer and in the files that it is based on.
pub(super) struct SectionRename {
    pub layer: Arc<Layer>,
    pub old: Arc<str>,
    pub new: Arc<str>,
    /// Another object still reads the section, so it is copied.
    pub keeps_old: bool,
}

/// A registry line for a type that would otherwise be created too late for its section, or never.
pub(super) struct NewListing {
    pub layer: Arc<Layer>,
    pub kind: Kind,
    pub id: Arc<str>,
    /// For a row of a mission's `[Houses]`, which keeps the mission's own houses in play.
    pub house_position: Option<usize>,
}

impl Edit<'_> {
    /// Makes the mends that the trials ask for. False if there are none left.
    pub(super) fn restructure(
        &mut self,
        cases: &[Case],
        mended: &mut Mended,
    ) -> Result<bool, Refusal> {
        let mut has_mended = false;
        self.mend_in_batches(cases, |edit, findings, rewrites| {
            let mut shelf = Shelf::default();
            for mend in &findings.mends {
                has_mended |= edit.follow_name(mend, &mut shelf, rewrites, mended)?;
            }
            Ok(())
        })?;
        if has_mended {
            return Ok(true);
        }
        Ok(self.list_types(findings_of(cases).flat_map(|found| &found.mends), mended))
    }

    /// False if the mend is of another kind, or cannot be made.
    fn follow_name(
        &mut self,
        mend: &Mend,
        shelf: &mut Shelf,
        rewrites: &mut Rewrites,
        mended: &mut Mended,
    ) -> Result<bool, Refusal> {
        match mend {
            Mend::Name { spot: kept, id, caveat } => {
                let spot = shelf.spot(kept);
                let home = self.home_of(&kept.layer, &spot.place().path);
                let Some(file) = rewrites.plan(home, &spot, id) else {
                    self.warn_of_read_only(&spot.layer);
                    return Ok(false);
                };
                if let Some(caveat) = caveat {
                    self.caveats.push(caveat.clone());
                }
                mended.note_name(file, id, spot.place().line, || spot.label());
                Ok(true)
            }
            Mend::Erase { spot, instead } => {
                Ok(self.erase_line(&shelf.spot(spot), instead.as_ref()))
            }
            Mend::RenameSection(rename) => self.rename_section(rename, shelf, mended),
            Mend::List(_) => Ok(false),
        }
    }

    fn erase_line(&mut self, spot: &Spot, instead: Option<&JoinedSlot>) -> bool {
        let Place { path, document, line, .. } = spot.place();
        let (Some(section), Some(entry)) = (document.section_at(line), document.entry_at(line))
        else {
            return false;
        };
        let home = self.home_of(&spot.layer, &path);
        if home.is_read_only {
            self.warn_of_read_only(&home);
            return false;
        }
        self.erase(&home, section.name(), entry.key);
        if let Some(JoinedSlot { key, value }) = instead {
            self.draft(&home).set(section.name(), key, value);
            self.explain(&home.file, format!("[{}] has {value} in one slot.", section.name()));
        }
        true
    }

    fn warn_of_read_only(&mut self, layer: &Layer) {
        let reason = layer.why_read_only();
        self.caveats.push(format!("{reason} Until then its references cannot follow this change."));
    }

    /// In every file of the layer's chain that has the section.
    fn rename_section(
        &mut self,
        rename: &SectionRename,
        shelf: &mut Shelf,
        mended: &mut Mended,
    ) -> Result<bool, Refusal> {
        let SectionRename { layer, old, new, keeps_old } = rename;
        let opened = shelf.layer(layer);
        let mut chain = vec![(&opened.path, &opened.source)];
        chain.extend(opened.bases().iter().map(|base| (&base.path, &base.document)));
        let mut has_mended = false;
        for (path, document) in chain {
            let Some(section) = document.written_section(old) else { continue };
            if document.written_section(new).is_some() {
                continue;
            }
            let home = self.home_of(layer, path);
            if home.is_read_only {
                self.warn_of_read_only(&home);
            } else if home.path != *path {
                refuse!("[{old}] is defined in {}, a base file. Change it there.", file_name(path));
            } else if mended.sections.insert(path, old) {
                has_mended = true;
                if *keeps_old {
                    self.draft(&home).paste_section(new, document.section_lines(old));
                    let reason =
                        format!("Copies [{old}] to [{new}], since something else reads it too.");
                    self.explain(&home.file, reason);
                } else {
                    self.draft(&home).rename_section(old, new);
                    mended.note_name(home.file.clone(), new, section.header_line(), || {
                        "its section's header".into()
                    });
                }
            }
        }
        Ok(has_mended)
    }

    /// One kind at a time, weapons before warheads, since listing one can bring back the other.
    fn list_types<'m>(
        &mut self,
        mends: impl Iterator<Item = &'m Mend>,
        mended: &mut Mended,
    ) -> bool {
        let mut untried = Vec::new();
        for mend in mends {
            if let Mend::List(listing) = mend
                && !mended.listings.contains(&listing.layer.path, &listing.id)
            {
                untried.push(listing);
            }
        }
        let Some(first_kind) = untried.iter().map(|listing| listing.kind).min() else {
            return false;
        };
        for listing in untried.into_iter().filter(|listing| listing.kind == first_kind) {
            if mended.listings.insert(&listing.layer.path, &listing.id) {
                self.list_type(listing);
            }
        }
        true
    }

    fn list_type(&mut self, listing: &NewListing) {
        let NewListing { layer, kind, id, house_position } = listing;
        let Some(registry) = kind.registry() else { return };
        if layer.is_read_only {
            self.warn_of_read_only(layer);
            return;
        }
        let Some(position) = *house_position else {
            self.register(layer, registry, id);
            self.explain(
                &layer.file,
                format!("Lists {id} in [{registry}], since it is still used."),
            );
            return;
        };
        let row_above =
            layer.unshelved().source.entries(registry).take(position).last().map(|row| row.line);
        let key = self.free_key(layer, registry);
        self.draft(layer).set_below(registry, &key, id, row_above);
        self.explain(
            &layer.file,
            format!("[Houses] gains {id}, since its rows count the countries in play."),
        );
    }
}
