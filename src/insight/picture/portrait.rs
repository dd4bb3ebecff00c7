//! A type as the player sees it: its cameo, or else its sprite in house colour.

use std::sync::Arc;

use super::HouseColor;
use super::flat::png_of;
use crate::engine::{Kind, keys};
use crate::format::ini::value;
use crate::format::sprite::{Frame, Palette};
use crate::model::analysis::Analysis;
use crate::model::art_files::{Mounts, NeededFile, Purpose, TheaterFiles, needed_files};
use crate::model::game::Holder;
use crate::model::rules::{Object, Rules};

/// A type and whose it is, which is all that decides its picture.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Face {
    /// Its kind.
    pub kind: Kind,
    /// Its ID.
    pub id: Arc<str>,
    /// The position of the side whose archives are searched.
    pub side: usize,
    /// That of its owner.
    pub color: Option<HouseColor>,
}

impl Face {
    /// As a player of a country sees it, or else its first owner. `None` for a kind without pictures.
    pub fn of(rules: &Rules, object: &Object, country: Option<&Object>) -> Option<Face> {
        let owner = match object.kind {
            Kind::SuperWeapon => country,
            kind if Kind::TECHNOS.contains(&kind) => {
                country.or_else(|| rules.owners(object).next())
            }
            _ => return None,
        };
        Some(Face {
            kind: object.kind,
            id: object.id.clone(),
            side: owner.and_then(|owner| rules.side_of(owner)).map_or(0, |side| side.position),
            color: owner.and_then(|owner| HouseColor::of(rules, owner)),
        })
    }
}

/// A picture of a type, at its own size.
#[derive(PartialEq)]
pub struct Portrait {
    /// [`Purpose::Cameo`] or [`Purpose::Sprite`].
    pub purpose: Purpose,
    /// The name of the file that it is from.
    pub file: String,
    /// In pixels.
    pub width: usize,
    /// In pixels.
    pub height: usize,
    /// Red, green, blue and opacity, row by row from the top.
    pub pixels: Vec<[u8; 4]>,
}

/// The files that a game in play would take a picture from.
struct Studio<'a> {
    rules: &'a Rules,
    object: &'a Object,
    color: Option<HouseColor>,
    mounts: Mounts<'a>,
}

impl Studio<'_> {
    fn find<'s>(&'s self, file: &'s NeededFile) -> Option<(Holder<'s>, &'s str)> {
        file.names
            .iter()
            .find_map(|name| Some((self.mounts.find(name).used(file.needs_cache)?, &**name)))
    }

    fn palette(&self, name: &str) -> Result<Option<Palette>, String> {
        let Some(holder) = self.mounts.find(name).used(true) else { return Ok(None) };
        let bytes = self.mounts.source.read(holder, name)?;
        Palette::read(&bytes).map(Some).map_err(|fault| format!("The palette {name} {fault}."))
    }

    /// Infantry stand in the first frame of their `Ready`.
    fn frame_number(&self, purpose: Purpose) -> usize {
        if purpose == Purpose::Sprite
            && self.object.kind == Kind::Infantry
            && let Some((_, ready)) =
                self.rules.art().line(self.object.text(keys::infantry_art::SEQUENCE), "Ready")
        {
            return value::decimal(ready.value).max(0) as usize;
        }
        0
    }

    fn draw(&self, file: &NeededFile) -> Result<Option<Portrait>, String> {
        let Some((holder, name)) = self.find(file) else { return Ok(None) };
        let is_cameo = file.purpose == Purpose::Cameo;
        let palette_name = if is_cameo {
            "CAMEO.PAL".into()
        } else {
            format!("UNIT{}.PAL", self.mounts.theater.suffix)
        };
        let Some(mut palette) = self.palette(&palette_name)? else { return Ok(None) };
        if !is_cameo && let Some(color) = self.color {
            color.paint(&mut palette);
        }
        let bytes = self.mounts.source.read(holder, name)?;
        let frame = Frame::read(&bytes, self.frame_number(file.purpose))
            .map_err(|fault| format!("The sprite {name} {fault}."))?;
        let pixel = |&index: &u8| {
            let [red, green, blue] = palette.0[usize::from(index)];
            [red, green, blue, if index == 0 && !is_cameo { 0 } else { u8::MAX }]
        };
        Ok(Some(Portrait {
            purpose: file.purpose,
            file: name.into(),
            width: frame.width,
            height: frame.height,
            pixels: frame.indices.iter().map(pixel).collect(),
        }))
    }
}

impl Portrait {
    /// Waits for the disk. `None` if the game finds neither picture, or no palette for it. The
    /// error is a sentence on a damaged file.
    pub fn of(analysis: &Analysis, face: &Face) -> Result<Option<Portrait>, String> {
        let rules = analysis.rules();
        let (Some(source), Some(object)) =
            (&analysis.game.art_source, rules.find(face.kind, &face.id))
        else {
            return Ok(None);
        };
        let theaters = TheaterFiles::all(rules);
        for purpose in [Purpose::Cameo, Purpose::Sprite] {
            for theater in &theaters {
                let files = needed_files(object, theater, &theaters);
                let Some(file) = files.iter().find(|file| file.purpose == purpose) else { break };
                let mounts =
                    Mounts::new(&**source, theater.clone(), face.side, analysis.scenario.firestorm);
                let studio = Studio { rules, object, color: face.color, mounts };
                if let Some(portrait) = studio.draw(file)? {
                    return Ok(Some(portrait));
                }
            }
        }
        Ok(None)
    }

    /// A sentence on why a type has none.
    pub fn why_none(rules: &Rules, object: &Object) -> String {
        let theaters = TheaterFiles::all(rules);
        let files = needed_files(object, &theaters[0], &theaters);
        match files.iter().find(|file| file.purpose == Purpose::Cameo) {
            Some(cameo) => format!(
                "{} has no picture here. It takes {} and CAMEO.PAL, both in cached archives such as ECACHE01.MIX.",
                object.id, cameo.names[0]
            ),
            None => format!(
                "{} has no Cameo in its art, and no sprite that can be read here.",
                object.id
            ),
        }
    }

    /// The bytes of a PNG file.
    pub fn to_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        png_of([self.width, self.height], png::ColorType::Rgba, self.pixels.as_flattened())
    }
}
