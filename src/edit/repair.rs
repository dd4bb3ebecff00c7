//! The small edits that fixes are made of.

use super::transaction::Edit;
use super::{AiTriggerEdit, Destination, Editor, NewTrigger, Outcome, Refusal};
use crate::engine::TeamKey;
use crate::format::ini::{Draft, LineNumber, utf_16_text};
use crate::model::ai::Persistence;
use crate::model::analysis::AiName;
use crate::model::game::{LayerId, Loc};
use crate::model::rules::Leak;

/// One step of a check's fix. It is data, so that a problem can carry it until it is asked for.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "each variant's line covers its fields")]
pub enum Repair {
    /// Replaces the value on a line as the engine reads it, or one comma-separated field of it.
    Rewrite { loc: Loc, field: Option<usize>, text: String },
    /// Writes a key, whether or not the layer has it.
    Set { layer: LayerId, section: String, key: String, text: String },
    /// Changes one line of a layer's own file.
    Line { layer: LayerId, line: LineNumber, repair: LineRepair },
    /// Gives every header of a section another name.
    RenameSection { layer: LayerId, old: String, new: String },
    /// Lists an ID last in a registry.
    Register { layer: LayerId, registry: &'static str, id: String },
    /// Sets a key in the file whose definition of the team wins.
    TeamKey { team: AiName, key: TeamKey, text: String },
    /// Changes fields of an AI trigger, likewise.
    AiTrigger { trigger: AiName, edits: Vec<AiTriggerEdit> },
    /// Adds an AI trigger that sends a team, for the side of this number.
    Send { team: AiName, side: i32 },
    /// Adds a trigger to the open map.
    MapTrigger(NewTrigger),
    /// Gives the map trigger with this ID a tag.
    AddTag { layer: LayerId, trigger: String, name: String },
    /// Decodes a file from UTF-16, or ends its lines with CRLF where they end with CR alone.
    Recode(LayerId),
    /// Gives a layer a whole new text.
    Create { layer: LayerId, bytes: Vec<u8> },
    /// Gives the language rules their right digest.
    Sign,
    /// Writes a fresh game's value into the base rules.
    CloseLeak(Leak),
}

/// What a [`Repair`] does to one line.
#[derive(Clone, Debug)]
pub enum LineRepair {
    /// Gives it this key.
    RenameKey(String),
    /// Gives it a registry key that no other line has.
    Renumber,
    /// Puts these bytes in its place.
    Replace(Vec<u8>),
    /// Turns a line that does nothing into a comment, so that its text is not lost.
    CommentOut,
    /// Takes it out.
    Remove,
}

/// The text of a file that the game cannot read, in a form that it can.
fn recoded(bytes: &[u8]) -> Vec<u8> {
    match utf_16_text(bytes) {
        Some(text) => text.into_bytes(),
        None => bytes.split(|&byte| byte == b'\r').collect::<Vec<_>>().join(&b"\r\n"[..]),
    }
}

impl Edit<'_> {
    fn repair_line(
        &mut self,
        layer: LayerId,
        line: LineNumber,
        repair: &LineRepair,
    ) -> Result<(), Refusal> {
        let file = self.layer(layer)?;
        match repair {
            LineRepair::RenameKey(key) => self.draft(&file).rename_key_at(line, key),
            LineRepair::Renumber => {
                let registry = file.source.section_at(line).map_or("", |section| section.name());
                let key = self.free_key(&file, registry);
                self.draft(&file).rename_key_at(line, &key);
            }
            LineRepair::Replace(raw) => self.draft(&file).replace_line(line, raw.clone()),
            LineRepair::CommentOut => {
                let comment = [b";", file.source.raw_line(line)].concat();
                self.draft(&file).replace_line(line, comment);
            }
            LineRepair::Remove => self.draft(&file).remove_line(line),
        }
        Ok(())
    }

    fn draft_of(&mut self, layer: LayerId) -> Result<&mut Draft, Refusal> {
        let file = self.layer(layer)?;
        Ok(self.draft(&file))
    }

    fn finish_with_repairs<'r>(mut self, repairs: impl IntoIterator<Item = &'r Repair>) -> Outcome {
        let editor = self.editor;
        // These two settle the drafts, after which the others' line numbers would be wrong.
        let mut whole_texts = Vec::new();
        let mut leaks = Vec::new();
        let mut used_names = None;
        for repair in repairs {
            match repair {
                Repair::Rewrite { loc, field, text } => {
                    self.rewrite(&editor.analysis.game, *loc, *field, text);
                }
                Repair::Set { layer, section, key, text } => {
                    self.draft_of(*layer)?.set(section, key, text);
                }
                Repair::Line { layer, line, repair } => self.repair_line(*layer, *line, repair)?,
                Repair::RenameSection { layer, old, new } => {
                    self.draft_of(*layer)?.rename_section(old, new);
                }
                Repair::Register { layer, registry, id } => {
                    self.register(&self.layer(*layer)?, registry, id);
                }
                Repair::TeamKey { team, key, text } => {
                    self.set_team_key(
                        &[editor.find(team)?],
                        *key,
                        text,
                        &Destination::WinningLayer,
                    )?;
                }
                Repair::AiTrigger { trigger, edits } => {
                    let handle = editor.find(trigger)?;
                    self.edit_trigger(handle, edits, editor.analysis.ai().layer_for(handle))?;
                }
                Repair::Send { team, side } => self.add_trigger_for(editor.find(team)?, *side)?,
                Repair::MapTrigger(new) => {
                    self.add_map_trigger(
                        used_names.get_or_insert_with(|| editor.used_names()),
                        new,
                    )?;
                }
                Repair::AddTag { layer, trigger, name } => {
                    let used = used_names.get_or_insert_with(|| editor.used_names());
                    self.add_tag(&self.layer(*layer)?, used, trigger, name, Persistence::Once);
                }
                Repair::Recode(layer) => {
                    whole_texts.push((*layer, recoded(self.layer(*layer)?.source.bytes())));
                }
                Repair::Create { layer, bytes } => whole_texts.push((*layer, bytes.clone())),
                // Every edit of that file ends by signing it.
                Repair::Sign => {
                    self.draft_of(LayerId::Language)?;
                }
                Repair::CloseLeak(leak) => leaks.push(leak.clone()),
            }
        }
        let replaces_a_file = !whole_texts.is_empty();
        for (layer, bytes) in whole_texts {
            self.replace_text(&self.layer(layer)?, bytes);
        }
        if !leaks.is_empty() {
            self.close_leaks(&leaks)?;
        }
        if replaces_a_file { self.finish_repair() } else { self.finish() }
    }
}

impl Editor<'_> {
    /// Makes the repairs of one fix or of many, as one change.
    pub fn repair<'r>(self, label: &str, repairs: impl IntoIterator<Item = &'r Repair>) -> Outcome {
        self.begin(label).finish_with_repairs(repairs)
    }

    /// For repairs that mean to leave every value as it is. Any that does not becomes a caveat.
    pub fn repair_safely<'r>(
        self,
        label: &str,
        repairs: impl IntoIterator<Item = &'r Repair>,
    ) -> Outcome {
        if let Some(cause) = self.analysis.game.blind_spot() {
            return Err(Refusal::blind(&cause));
        }
        let mut edit = self.begin(label);
        edit.declared.keeps_all_values = true;
        edit.finish_with_repairs(repairs)
    }
}
