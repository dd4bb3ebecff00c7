//! The names of the files that a type's picture is made of.

use super::TheaterFiles;
use crate::engine::keys::{
    animation, art, building_art, object, overlay_art, projectile, super_weapon, techno,
    techno_art, voxel_anim,
};
use crate::engine::{Kind, TypedKey, holds};
use crate::format::ini::value;
use crate::model::game::Loc;
use crate::model::rules::Object;

/// What a file is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// The sprite that is the type itself.
    Sprite,
    /// The voxel that is.
    Voxel,
    /// A turret or a barrel, which it can do without.
    VoxelPart,
    /// Its picture in the sidebar.
    Cameo,
    /// What a building plays while it is placed or sold.
    Buildup,
    /// A door, a bib or the like.
    Part,
}

/// One file that a type asks for in one theater.
pub struct NeededFile {
    /// What it is for.
    pub purpose: Purpose,
    /// The game takes the first of these that it finds. There is at least one.
    pub names: Vec<String>,
    /// Whether it has to be in a cached archive.
    pub needs_cache: bool,
    /// The line that names it, unless it goes by the type's ID.
    pub named_at: Option<Loc>,
}

/// The files of one type in one theater, as they are gathered.
struct Needs<'a> {
    object: &'a Object,
    theater: &'a TheaterFiles,
    all_theaters: &'a [TheaterFiles],
    files: Vec<NeededFile>,
}

/// The files that a type asks for in a theater, its own picture first.
pub fn needed_files(
    object: &Object,
    theater: &TheaterFiles,
    all_theaters: &[TheaterFiles],
) -> Vec<NeededFile> {
    let mut needs = Needs { object, theater, all_theaters, files: Vec::new() };
    let has_image = object.images().last() == Some(&object.image());
    match object.kind {
        Kind::SuperWeapon => needs.add_sidebar_image(),
        _ if !has_image => {}
        Kind::Infantry | Kind::Vehicle | Kind::Aircraft => needs.add_unit(),
        Kind::Building => needs.add_building(),
        Kind::Animation => needs.add_animation(),
        Kind::VoxelAnim => needs.add_debris(),
        Kind::Projectile if object.flag(projectile::INVISO) => {}
        Kind::Projectile | Kind::Overlay | Kind::Particle | Kind::Terrain | Kind::Smudge => {
            needs.add_other();
        }
        _ => {}
    }
    if Kind::TECHNOS.contains(&object.kind) {
        needs.add_named(Purpose::Cameo, techno_art::CAMEO, |_, name| format!("{name}.SHP"));
    }
    needs.files
}

impl Needs<'_> {
    /// The name with this theater's letter in second place, if it has some theater's there.
    fn lettered(&self, name: &str) -> String {
        let mut letters: Vec<char> = name.chars().collect();
        if let Some(second) = letters.get_mut(1)
            && let Some(own) = self.theater.letter
            && self.all_theaters.iter().any(|any| any.letter == Some(second.to_ascii_uppercase()))
        {
            *second = own;
        }
        format!("{}.SHP", String::from_iter(letters))
    }

    fn with_suffix(&self, name: &str) -> String {
        format!("{name}.{}", self.theater.suffix)
    }

    fn add(&mut self, purpose: Purpose, name: &str) -> &mut NeededFile {
        let has_rules_image = Kind::OBJECTS.contains(&self.object.kind);
        self.files.push_mut(NeededFile {
            purpose,
            names: vec![name.to_ascii_uppercase()],
            needs_cache: !matches!(purpose, Purpose::Voxel | Purpose::VoxelPart),
            named_at: if has_rules_image { self.object.loc_of(object::IMAGE) } else { None },
        })
    }

    /// Adds the file that a key names, if it names any.
    fn add_named(
        &mut self,
        purpose: Purpose,
        key: TypedKey<holds::Text>,
        file_name: impl Fn(&Self, &str) -> String,
    ) -> Option<&mut NeededFile> {
        let object = self.object;
        let name = object.text(key);
        if name.is_empty() || value::is_none(name) {
            return None;
        }
        let file = self.add(purpose, &file_name(self, name));
        file.named_at = object.loc_of(key);
        Some(file)
    }

    fn add_sidebar_image(&mut self) {
        let sprite = |_: &Self, name: &str| format!("{name}.SHP");
        if self.add_named(Purpose::Cameo, super_weapon::SIDEBAR_IMAGE, sprite).is_none() {
            self.add(Purpose::Cameo, &format!("{}.SHP", self.object.id));
        }
    }

    fn add_unit(&mut self) {
        let unit = self.object;
        let image = unit.image();
        let is_voxel = unit.flag(art::VOXEL);
        if is_voxel {
            self.add(Purpose::Voxel, &format!("{image}.VXL"));
        } else {
            self.add(Purpose::Sprite, &format!("{image}.SHP"));
        }
        let seeks_parts =
            if unit.kind == Kind::Vehicle { unit.flag(techno::TURRET) } else { is_voxel };
        if seeks_parts {
            self.add(Purpose::VoxelPart, &format!("{image}TUR.VXL"));
            self.add(Purpose::VoxelPart, &format!("{image}BARL.VXL"));
        }
    }

    fn add_building(&mut self) {
        let building = self.object;
        let image = building.image();
        let has_suffix = building.flag(art::THEATER);
        if has_suffix {
            self.add(Purpose::Sprite, &self.with_suffix(&image));
        } else if self.add_named(Purpose::Sprite, building_art::IMAGE, Self::lettered).is_none() {
            self.add(Purpose::Sprite, &self.lettered(&image));
        }
        self.files[0].needs_cache = !building.flag(building_art::DEMAND_LOAD);

        let is_on_demand = building.flag(building_art::DEMAND_LOAD_BUILDUP);
        let file_name =
            if has_suffix && !is_on_demand { Self::with_suffix } else { Self::lettered };
        if let Some(buildup) = self.add_named(Purpose::Buildup, building_art::BUILDUP, file_name) {
            buildup.needs_cache = !is_on_demand;
        }
        for key in [
            building_art::BIB_SHAPE,
            building_art::DOOR_ANIM,
            building_art::UNDER_DOOR_ANIM,
            building_art::DEPLOYING_ANIM,
            building_art::SPECIAL_Z_OVERLAY,
        ] {
            self.add_named(Purpose::Part, key, Self::lettered);
        }
    }

    /// The theater's keys can stand in the section of its image or in its own, so each name that
    /// the game may come to counts.
    fn add_animation(&mut self) {
        let own = self.object;
        let image = match own.text(animation::IMAGE) {
            "" => &own.id,
            image => image,
        };
        let mut names = vec![format!("{image}.SHP"), format!("{}.SHP", own.id)];
        let has_other_image = image != &*own.id;
        if own.flag(animation::NEW_THEATER) || has_other_image {
            names.insert(usize::from(!own.flag(animation::NEW_THEATER)), self.lettered(image));
        }
        if own.flag(animation::THEATER) || has_other_image {
            names.insert(usize::from(!own.flag(animation::THEATER)), self.with_suffix(&own.id));
        }
        self.files.push(NeededFile {
            purpose: Purpose::Sprite,
            names: names.iter().map(|name| name.to_ascii_uppercase()).collect(),
            needs_cache: !own.flag(animation::DEMAND_LOAD),
            named_at: own.loc_of(animation::IMAGE),
        });
    }

    fn add_debris(&mut self) {
        let shares = [
            voxel_anim::SHARE_BODY_DATA,
            voxel_anim::SHARE_TURRET_DATA,
            voxel_anim::SHARE_BARREL_DATA,
        ];
        if !shares.into_iter().any(|key| self.object.flag(key)) {
            self.add(Purpose::Voxel, &format!("{}.VXL", self.object.image()));
        }
    }

    fn add_other(&mut self) {
        let own = self.object;
        let image = own.image();
        if own.flag(art::VOXEL) {
            self.add(Purpose::Voxel, &format!("{image}.VXL"));
            return;
        }
        let can_be_lettered = !matches!(own.kind, Kind::Terrain | Kind::Smudge);
        let name = if own.flag(art::THEATER) {
            self.with_suffix(&image)
        } else if can_be_lettered && own.flag(art::NEW_THEATER) {
            self.lettered(&image)
        } else {
            format!("{image}.SHP")
        };
        let is_on_demand = own.kind == Kind::Overlay && own.flag(overlay_art::DEMAND_LOAD);
        self.add(Purpose::Sprite, &name).needs_cache = !is_on_demand;
    }
}
