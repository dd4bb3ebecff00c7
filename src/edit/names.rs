//! New names for AI objects, one by one or by a pattern.

use super::id_pattern::Company;
use super::links::with_links;
use super::naming::{COPY_MARK, check_id, check_name, id_stem};
use super::proof::Fate;
use super::transaction::Edit;
use super::{AiTriggerEdit, Destination, Editor, Outcome, Refusal, refuse};
use crate::engine::{AiKind, AiTriggerField, TeamKey};
use crate::format::ini::{trim, value};
use crate::model::ai::{Ai, Handle, Head, User};
use crate::model::analysis::{AiName, Target};

/// Of an ID that was made from a name, this much of the name is sure to be left.
const TELLING_LETTERS: usize = 8;

/// Which of an object's two texts a pattern changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display)]
pub enum Renamed {
    /// What it is called.
    #[default]
    Names,
    /// What other lines know it by.
    #[strum(to_string = "IDs")]
    Ids,
}

/// A rule that gives many objects new names or IDs.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RenamePattern {
    /// Which of the two.
    pub renamed: Renamed,
    /// The part to replace, wherever it stands. Empty is the whole text.
    pub find: String,
    /// `*` is that part, and a run of `#` the object's number in the selection, with as many digits.
    pub replacement: String,
}

impl RenamePattern {
    /// An object's text before and after. `number` counts from 1.
    pub fn apply<'a>(&self, head: &'a Head, number: usize) -> (&'a str, String) {
        let old: &str = match self.renamed {
            Renamed::Names => &head.name,
            Renamed::Ids => &head.id,
        };
        let found = if self.find.is_empty() { old } else { &self.find };
        let mut filled = String::new();
        let mut letters = self.replacement.chars().peekable();
        while let Some(letter) = letters.next() {
            match letter {
                '*' => filled += found,
                '#' => {
                    let mut width = 1;
                    while letters.next_if_eq(&'#').is_some() {
                        width += 1;
                    }
                    filled += &format!("{number:0width$}");
                }
                _ => filled.push(letter),
            }
        }
        (old, trim(&old.replace(found, &filled)).to_owned())
    }
}

/// Whether a name is one that a new object or a duplicate starts with.
fn is_provisional(name: &str) -> bool {
    let name = name.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == ' ');
    let is_new = |noun: &str| name.strip_prefix("New ") == Some(noun);
    name.ends_with(COPY_MARK)
        || is_new("attack")
        || AiKind::editable().any(|kind| is_new(&kind.to_string()))
}

/// The object, and the parts that were made with it: those of its name that nothing else uses.
fn with_own_parts(ai: &Ai, handle: Handle) -> Vec<Handle> {
    let name = &ai.head(handle).name;
    let mut family = vec![handle];
    for part in with_links(ai, &[handle]).into_iter().rev() {
        let is_own = ai
            .uses(part)
            .iter()
            .all(|used| matches!(used.user, User::Object(user) if family.contains(&user)));
        if part != handle && ai.head(part).name == *name && is_own {
            family.push(part);
        }
    }
    family
}

impl Edit<'_> {
    fn set_name(
        &mut self,
        handle: Handle,
        name: &str,
        destination: &Destination,
    ) -> Result<(), Refusal> {
        let ai = self.before().ai();
        check_name(ai.engine(), handle.kind, name)?;
        for layer in destination.layers_for(ai, handle) {
            if handle.kind == AiKind::AiTrigger {
                self.edit_trigger(
                    handle,
                    &[AiTriggerEdit::Text(AiTriggerField::Name, Some(name.into()))],
                    layer,
                )?;
            } else {
                self.set_object_key(handle, layer, TeamKey::Name.name(), name)?;
            }
        }
        Ok(())
    }
}

/// An object with the ID that it is to have.
struct NewId {
    object: AiName,
    id: String,
}

impl Editor<'_> {
    /// Changes what an AI object is called. Its ID stays.
    pub fn set_name(self, object: &AiName, name: &str, destination: &Destination) -> Outcome {
        self.set_names(&[self.find(object)?], name, destination)
    }

    fn set_names(self, handles: &[Handle], name: &str, destination: &Destination) -> Outcome {
        let name = trim(name);
        let mut edit =
            self.begin(format!("Rename {} to {name}", self.analysis.ai().head(handles[0]).name));
        for &handle in handles {
            edit.set_name(handle, name, destination)?;
        }
        edit.finish()
    }

    /// As [`Self::set_name`], but the first real name of a new object or a duplicate also goes to its
    /// parts, and into the IDs that were made from the provisional one.
    pub fn set_name_throughout(
        self,
        object: &AiName,
        name: &str,
        destination: &Destination,
    ) -> Outcome {
        let ai = self.analysis.ai();
        let handle = self.find(object)?;
        let old_name = &ai.head(handle).name;
        if !is_provisional(old_name) || **old_name == *trim(name) {
            return self.set_name(object, name, destination);
        }
        let family = with_own_parts(ai, handle);
        let change = self.set_names(&family, name, destination)?;

        let old_stem = id_stem(old_name);
        let mut used = self.used_names_among(Company { layer: ai.layer_for(handle), side: None });
        let mut new_ids = Vec::new();
        for member in family {
            if let Some((prefix, _)) =
                ai.head(member).id.split_once(value::cut(&old_stem, TELLING_LETTERS))
            {
                used.insist_on_prefix(member.kind, prefix);
                new_ids.push(NewId {
                    object: AiName::of(ai, member),
                    id: used.new_id(member.kind, name),
                });
            }
        }
        if new_ids.is_empty() {
            return Ok(change);
        }
        self.and_then(change, |editor| editor.change_ids(String::new(), new_ids, object))
    }

    /// `shown` stays selected under its new ID.
    fn change_ids(self, label: String, new_ids: Vec<NewId>, shown: &AiName) -> Outcome {
        let mut edit = self.begin(label);
        for NewId { object, id } in new_ids {
            if object == *shown {
                edit.select = Some(Target::Ai(AiName::new(object.kind, &id), None));
            }
            edit.declare(object.object_name(), Fate::Renamed(id.into()));
        }
        edit.finish()
    }

    /// Gives each of some objects the name or the ID that a pattern makes of its own.
    pub fn rename_by_pattern(
        self,
        objects: &[AiName],
        pattern: &RenamePattern,
        destination: &Destination,
    ) -> Outcome {
        let ai = self.analysis.ai();
        let handles = self.find_all(objects)?;
        let label = format!("Rename {}", ai.selection_text(&handles));
        let mut renamed = Vec::new();
        for (number, &handle) in (1..).zip(&handles) {
            let (old, new) = pattern.apply(ai.head(handle), number);
            if old != new {
                renamed.push((handle, new));
            }
        }
        let Some(&(first, _)) = renamed.first() else {
            refuse!("The pattern changes none of them.")
        };
        let blame = |handle, Refusal(cause)| Refusal(format!("{}: {cause}", ai.label(handle)));

        if pattern.renamed == Renamed::Names {
            let mut edit = self.begin(label);
            for (handle, name) in renamed {
                edit.set_name(handle, &name, destination)
                    .map_err(|refusal| blame(handle, refusal))?;
            }
            return edit.finish();
        }
        let mut used = self.used_names();
        let mut new_ids = Vec::new();
        for (handle, id) in renamed {
            check_id(ai.engine(), &id).map_err(|refusal| blame(handle, refusal))?;
            if used.contains(&id) && !id.eq_ignore_ascii_case(&ai.head(handle).id) {
                refuse!(
                    "{}: {id} is in use already. A # in the pattern numbers them.",
                    ai.label(handle)
                );
            }
            used.claim(&id);
            new_ids.push(NewId { object: AiName::of(ai, handle), id });
        }
        self.change_ids(label, new_ids, &AiName::of(ai, first))
    }
}
