//! No edit harms any file of the mod, open or not.

pub(crate) mod checking;
mod generated;
pub(crate) mod meanings;
mod partial_reads;
mod random_edits;
pub(crate) mod references;
mod types;
mod writers;

use crate::common::Mod;

/// A bar stands for a line break.
pub(crate) fn game(files: &[(&str, &str)]) -> Mod {
    let game = Mod::with(&[]);
    for (name, text) in files {
        game.write(name, text.replace('|', "\n") + "\n");
    }
    game
}

/// The start of a mission, with enough terrain that some of it is left out of the index.
pub(crate) const MISSION: &str =
    "[Basic]|Player=North|NewINIFormat=4|[IsoMapPack5]|1=AAAA|2=BBBB|3=CCCC|4=DDDD|5=EE==|";

pub(crate) const RULES: &str = "[Houses]|0=North|1=South|[Sides]|North=North|South=South|\
    [North]|Name=Northerners|[South]|Name=Southerners|\
    [InfantryTypes]|0=RIFLE|1=MEDIC|[BuildingTypes]|0=POWR|1=SILO|2=PILE|3=PLUG|\
    [RIFLE]|Cost=100|Primary=Gun|Owner=North,South|Prerequisite=PILE|TechLevel=1|\
    [MEDIC]|Cost=300|Primary=Kit|Owner=North|TechLevel=1|\
    [POWR]|Cost=300|[SILO]|Cost=150|[PILE]|Cost=400|[PLUG]|Cost=900|\
    [Gun]|Damage=10|Projectile=Slug|Warhead=Shot|[Kit]|Damage=-50|Projectile=Beam|Warhead=Shot|\
    [Slug]|AA=yes|[Beam]|ROT=3|[Shot]|Verses=90%,80%,70%,60%,50%";

pub(crate) const AI: &str = "[TaskForces]|0=FORCE|[FORCE]|0=4,RIFLE|[ScriptTypes]|0=HUNT|[HUNT]|0=0,1|\
    [TeamTypes]|0=RAID|[RAID]|Max=1|TaskForce=FORCE|Script=HUNT|[AITriggerTypes]|\
    TRIG=Raid,RAID,<all>,1,-1,<none>,0000000000000000,30,10,60,1,0,1,0,<none>,1,1,1";
