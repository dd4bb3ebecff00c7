//! The small edits that fixes are made of.

use super::transaction::Edit;
use super::{AiTriggerEdit, Editor, Outcome, Refusal};
use crate::engine::TeamKey;
use crate::format::ini::{LineNumber, utf_16_text};
use crate::model::analysis::AiName;
use crate::model::game::{LayerId, Loc};
use crate::model::rules::Leak;

/// A `Loc` is a line as the engine reads it; a layer with a line number is a line of its source file.
#[derive(Clone, Debug)]
pub enum Repair {
    /// The whole value, or one of its fields.
    Rewrite(Loc, Option<usize>, String),
    Set(LayerId, String, String, String),
    RenameKey(LayerId, LineNumber, String),
    RenameSection(LayerId, String, String),
    ReplaceLine(LayerId, LineNumber, Vec<u8>),
    RemoveLine(LayerId, LineNumber),
    /// Turns a line that does nothing into a comment, so that its text is not lost.
    CommentOut(LayerId, LineNumber),
    /// Gives a line a registry key of its own.
    Renumber(LayerId, LineNumber),
    Register(LayerId, &'static str, String),
    TeamKey(AiName, TeamKey, String),
    AiTrigger(AiName, Vec<AiTriggerEdit>),
    /// A new trigger that sends the team, for this side.
    Send(AiName, i32),
    /// Decodes the file from UTF-16, and ends its lines with CRLF where they end with CR alone.
    Recode(LayerId),
    /// Gives a layer a whole new text.
    Create(LayerId, Vec<u8>),
    Sign,
    CloseLeak(Leak),
}

/// The text of a file that the game cannot read, in a form that it can.
fn recoded(bytes: &[u8]) -> Vec<u8> {
    match utf_16_text(bytes) {
        Some(text) => text.into_bytes(),
        None => bytes.split(|&byte| byte == b'\r').collect::<Vec<_>>().join(&b"\r\n"[..]),
    }
}

impl Editor<'_> {
    pub fn repair<'r>(self, label: &str, repairs: impl IntoIterator<Item = &'r Repair>) -> Outcome {
        self.repair_with(self.begin(label), repairs)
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
        self.repair_with(edit, repairs)
    }

    fn repair_with<'r>(
        self,
        mut edit: Edit<'_>,
        repairs: impl IntoIterator<Item = &'r Repair>,
    ) -> Outcome {
        let game = &self.analysis.game;
        let mut leaks = Vec::<Leak>::new();
        let mut texts = Vec::new();
        for repair in repairs {
            match repair {
                Repair::Rewrite(loc, field, text) => edit.rewrite(game, *loc, *field, text),
                Repair::Set(layer, section, key, text) => {
                    edit.draft(&edit.layer(*layer)?).set(section, key, text);
                }
                Repair::RenameKey(layer, line, key) => {
                    edit.draft(&edit.layer(*layer)?).rename_key_at(*line, key);
                }
                Repair::RenameSection(layer, old, new) => {
                    edit.draft(&edit.layer(*layer)?).rename_section(old, new);
                }
                Repair::ReplaceLine(layer, line, raw) => {
                    edit.draft(&edit.layer(*layer)?).replace_line(*line, raw.clone());
                }
                Repair::RemoveLine(layer, line) => {
                    edit.draft(&edit.layer(*layer)?).remove_line(*line);
                }
                Repair::CommentOut(layer, line) => {
                    let file = edit.layer(*layer)?;
                    edit.draft(&file)
                        .replace_line(*line, [b";", file.source.raw_line(*line)].concat());
                }
                Repair::Renumber(layer, line) => {
                    let file = edit.layer(*layer)?;
                    let key = edit.free_key(
                        &file,
                        file.source.section_at(*line).map_or("", |section| section.name()),
                    );
                    edit.draft(&file).rename_key_at(*line, &key);
                }
                Repair::Register(layer, registry, id) => {
                    edit.register(&edit.layer(*layer)?, registry, id);
                }
                Repair::TeamKey(object, key, text) => {
                    edit.set_team_key(&[self.find(object)?], *key, text, &[])?;
                }
                Repair::AiTrigger(trigger, changes) => {
                    let handle = self.find(trigger)?;
                    edit.edit_trigger(handle, changes, self.analysis.ai().layer_for(handle))?;
                }
                Repair::Send(team, side) => edit.add_trigger_for(self.find(team)?, *side)?,
                Repair::Recode(layer) => {
                    texts.push((*layer, recoded(edit.layer(*layer)?.source.bytes())));
                }
                Repair::Create(layer, bytes) => texts.push((*layer, bytes.clone())),
                Repair::Sign => drop(edit.draft(&edit.layer(LayerId::Language)?)),
                Repair::CloseLeak(leak) => leaks.push(leak.clone()),
            }
        }
        let is_whole_text = !texts.is_empty();
        for (layer, bytes) in texts {
            edit.replace_text(&edit.layer(layer)?, bytes);
        }
        if !leaks.is_empty() {
            edit.close_leaks(&leaks)?;
        }
        if is_whole_text { edit.finish_repair() } else { edit.finish() }
    }
}
