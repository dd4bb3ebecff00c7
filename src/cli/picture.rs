//! `picture`: a map, or a type's cameo.

use std::path::Path;

use serde_json::json;

use super::CommandError;
use super::reply::Reply;
use super::terminal::remark;
use crate::engine::{Kind, suggestion};
use crate::insight::picture::{Face, Portrait};
use crate::model::art_files::Purpose;
use crate::workspace::Workspace;

const KINDS: [Kind; 5] =
    [Kind::Infantry, Kind::Vehicle, Kind::Aircraft, Kind::Building, Kind::SuperWeapon];

/// A PNG file that is yet to be written.
pub(super) struct Picture {
    png: Vec<u8>,
    /// How it falls short.
    note: Option<String>,
}

pub(super) fn of_map(workspace: &Workspace) -> Result<Picture, CommandError> {
    workspace.analysis().game.map().ok_or("Name a type, or a map with --map.")?;
    let pictures = workspace.pictures();
    let picture = pictures.of_open_map()?;
    Ok(Picture { png: pictures.png_of(&picture)?, note: picture.terrain.damage })
}

pub(super) fn of_type(
    workspace: &Workspace,
    id: &str,
    house: Option<&str>,
) -> Result<Picture, CommandError> {
    let analysis = workspace.analysis();
    let rules = analysis.rules();
    let mut country = None;
    if let Some(name) = house {
        country =
            Some(rules.country(name).ok_or_else(|| format!("This game has no country {name}."))?);
    }
    let object = rules.find_among(&KINDS, id);
    let (Some(object), Some(face)) =
        (object, object.and_then(|object| Face::of(rules, object, country)))
    else {
        let question = suggestion(id, rules.of_kinds(&KINDS).map(|object| &*object.id));
        return Err(
            format!("This game has no unit, building or superweapon {id}.{question}").into()
        );
    };
    let portrait =
        Portrait::of(analysis, &face)?.ok_or_else(|| Portrait::why_none(rules, object))?;
    let mut note = None;
    if portrait.purpose != Purpose::Cameo {
        note = Some(format!("No cameo was found, so this is the sprite {}.", portrait.file));
    }
    Ok(Picture { png: portrait.to_png()?, note })
}

impl Picture {
    pub(super) fn write(
        self,
        workspace: &Workspace,
        out: &Path,
        is_dry_run: bool,
        reply: &mut Reply,
    ) -> Result<(), CommandError> {
        if let Some(note) = &self.note {
            remark(format!("note: {note}"));
        }
        if !is_dry_run {
            workspace.write_picture(&std::path::absolute(out)?, self.png)?;
            reply.has_written = true;
        }
        let verb = if is_dry_run { "Would write" } else { "Wrote" };
        reply.give(
            || json!({ "path": out.to_string_lossy(), "note": self.note }),
            || format!("{verb} {}", out.display()),
        );
        Ok(())
    }
}
