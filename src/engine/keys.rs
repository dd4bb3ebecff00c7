//! The rules keys that our own code reads, by the kinds that it reads them from.
//!
//! `weapon.int(keys::weapon::DAMAGE)` compiles only with a key of that type, and a test looks each
//! one up in the engine. To read another key, add a line here.

/// Declares a module of constants for each group, and the test that resolves them all.
macro_rules! known_keys {
    ($(
        $(#[$doc:meta])*
        $group:ident in $kinds:expr => { $($constant:ident: $holds:ident = $name:literal,)* }
    )*) => {
        $(
            $(#[$doc])*
            pub mod $group {
                use crate::engine::{Kind, TypedKey, holds};
                $(
                    #[doc = concat!("`", $name, "`")]
                    pub const $constant: TypedKey<holds::$holds> = TypedKey::new($name, &$kinds);
                )*
            }
        )*

        #[test]
        fn every_constant_is_a_key_of_its_kinds_and_type() {
            $($(assert_resolves($group::$constant.untyped, super::holds::$holds::accepts);)*)*
        }
    };
}

#[cfg(test)]
fn assert_resolves(known: super::KnownKey, accepts: fn(&super::ValueType) -> bool) {
    for &kind in known.kinds {
        let Some(key) = super::Engine::standard().key(kind, known.name) else {
            panic!("a {} has no key {}", kind.noun(), known.name);
        };
        assert!(accepts(&key.value_type), "{} is of type {:?}", key.name, key.value_type);
    }
}

known_keys! {
    /// `[General]`.
    general in [Kind::General] => {
        AI_TRIGGER_FAILURE_WEIGHT_DELTA: Float = "AITriggerFailureWeightDelta",
        AI_TRIGGER_SUCCESS_WEIGHT_DELTA: Float = "AITriggerSuccessWeightDelta",
        AI_TRIGGER_TRACK_RECORD_COEFFICIENT: Float = "AITriggerTrackRecordCoefficient",
        BUILD_SPEED: Float = "BuildSpeed",
        GAME_SPEED_BIAS: Float = "GameSpeedBias",
        GDI_HUNTER_SEEKER: Reference = "GDIHunterSeeker",
        GDI_POWER_PLANT: Reference = "GDIPowerPlant",
        GDI_POWER_TURBINE: Reference = "GDIPowerTurbine",
        ION_LIGHTNING_FREQUENCY: Float = "IonLightningFrequency",
        MAXIMUM_AI_DEFENSIVE_TEAMS: Ints = "MaximumAIDefensiveTeams",
        MINIMUM_AI_DEFENSIVE_TEAMS: Ints = "MinimumAIDefensiveTeams",
        MIN_PRODUCTION_SPEED: Float = "MinProductionSpeed",
        MULTIPLE_FACTORY: Float = "MultipleFactory",
        MY_EFFECTIVENESS_COEFFICIENT_DEFAULT: Float = "MyEffectivenessCoefficientDefault",
        NOD_ADVANCED_POWER: Reference = "NodAdvancedPower",
        NOD_AI_BUILDS_WALLS: Flag = "NodAIBuildsWalls",
        NOD_HUNTER_SEEKER: Reference = "NodHunterSeeker",
        NOD_REGULAR_POWER: Reference = "NodRegularPower",
        PREREQUISITE_BARRACKS: Names = "PrerequisiteBarracks",
        PREREQUISITE_FACTORY: Names = "PrerequisiteFactory",
        PREREQUISITE_GDI_FACTORY: Names = "PrerequisiteGDIFactory",
        PREREQUISITE_NOD_FACTORY: Names = "PrerequisiteNodFactory",
        PREREQUISITE_POWER: Names = "PrerequisitePower",
        PREREQUISITE_RADAR: Names = "PrerequisiteRadar",
        PREREQUISITE_TECH: Names = "PrerequisiteTech",
        TARGET_DISTANCE_COEFFICIENT_DEFAULT: Float = "TargetDistanceCoefficientDefault",
        TARGET_EFFECTIVENESS_COEFFICIENT_DEFAULT: Float = "TargetEffectivenessCoefficientDefault",
        TARGET_SPECIAL_THREAT_COEFFICIENT_DEFAULT: Float = "TargetSpecialThreatCoefficientDefault",
        TARGET_STRENGTH_COEFFICIENT_DEFAULT: Float = "TargetStrengthCoefficientDefault",
        TEAM_DELAYS: Ints = "TeamDelays",
        TOTAL_AI_TEAM_CAP: Ints = "TotalAITeamCap",
        USE_MIN_DEFENSE_RULE: Flag = "UseMinDefenseRule",
        VETERAN_ARMOR: Float = "VeteranArmor",
        VETERAN_COMBAT: Float = "VeteranCombat",
        VETERAN_ROF: Float = "VeteranROF",
        WALL_BUILD_SPEED_COEFFICIENT: Float = "WallBuildSpeedCoefficient",
        WALL_TOWER: Reference = "WallTower",
    }

    /// `[AI]`.
    ai in [Kind::Ai] => {
        BUILD_WEAPONS: Names = "BuildWeapons",
        GDI_BASE_DEFENSE_COEFFICIENT: Float = "GDIBaseDefenseCoefficient",
        GDI_WALL_DEFENSE: Float = "GDIWallDefense",
        GDI_WALL_DEFENSE_COEFFICIENT: Float = "GDIWallDefenseCoefficient",
        MAXIMUM_BASE_DEFENSE_VALUE: Int = "MaximumBaseDefenseValue",
        NOD_BASE_DEFENSE_COEFFICIENT: Float = "NodBaseDefenseCoefficient",
    }

    /// `[AudioVisual]`.
    audio_visual in [Kind::AudioVisual] => {
        EXTRA_AIRCRAFT_LIGHT: Float = "ExtraAircraftLight",
        EXTRA_INFANTRY_LIGHT: Float = "ExtraInfantryLight",
        EXTRA_UNIT_LIGHT: Float = "ExtraUnitLight",
        ICE_CRACK_SOUNDS: Text = "IceCrackSounds",
    }

    /// `[CombatDamage]`.
    combat_damage in [Kind::CombatDamage] => {
        MAX_DAMAGE: Int = "MaxDamage",
        MIN_DAMAGE: Int = "MinDamage",
    }

    /// `[MultiplayerDefaults]`.
    multiplayer_defaults in [Kind::MultiplayerDefaults] => {
        BASES: Flag = "Bases",
        BRIDGE_DESTRUCTION: Flag = "BridgeDestruction",
        CAPTURE_THE_FLAG: Flag = "CaptureTheFlag",
        CRATES: Flag = "Crates",
        MONEY: Int = "Money",
        TECH_LEVEL: Int = "TechLevel",
        UNIT_COUNT: Int = "UnitCount",
    }

    /// Whatever has a picture on the map.
    object in Kind::OBJECTS => {
        ARMOR: Word = "Armor",
        IMAGE: Text = "Image",
        IMMUNE: Flag = "Immune",
        NAME: Text = "Name",
    }

    /// Units and buildings.
    techno in Kind::TECHNOS => {
        AMMO: Int = "Ammo",
        BUILD_LIMIT: Int = "BuildLimit",
        COLLATERAL_DAMAGE_COEFFICIENT: Float = "CollateralDamageCoefficient",
        COST: Int = "Cost",
        DOUBLE_OWNED: Flag = "DoubleOwned",
        ELITE: Reference = "Elite",
        ELITE_ABILITIES: Names = "EliteAbilities",
        EXPLODES: Flag = "Explodes",
        GUARD_RANGE: Int = "GuardRange",
        MY_EFFECTIVENESS_COEFFICIENT: Float = "MyEffectivenessCoefficient",
        OWNER: Names = "Owner",
        PREREQUISITE: Names = "Prerequisite",
        PRIMARY: Reference = "Primary",
        SECONDARY: Reference = "Secondary",
        SPEED: Int = "Speed",
        STRENGTH: Int = "Strength",
        TARGET_DISTANCE_COEFFICIENT: Float = "TargetDistanceCoefficient",
        TARGET_EFFECTIVENESS_COEFFICIENT: Float = "TargetEffectivenessCoefficient",
        TARGET_SPECIAL_THREAT_COEFFICIENT: Float = "TargetSpecialThreatCoefficient",
        TARGET_STRENGTH_COEFFICIENT: Float = "TargetStrengthCoefficient",
        TECH_LEVEL: Int = "TechLevel",
        VETERAN_ABILITIES: Names = "VeteranAbilities",
    }

    /// Infantry.
    infantry in [Kind::Infantry] => {
        C4: Flag = "C4",
        CYBORG: Flag = "Cyborg",
        ENGINEER: Flag = "Engineer",
        INFILTRATE: Flag = "Infiltrate",
    }

    /// Vehicles.
    vehicle in [Kind::Vehicle] => {
        HARVESTER: Flag = "Harvester",
    }

    /// Buildings.
    building in [Kind::Building] => {
        AI_BUILD_THIS: Flag = "AIBuildThis",
        BASE_NORMAL: Flag = "BaseNormal",
        CONSTRUCTION_YARD: Flag = "ConstructionYard",
        FACTORY: Word = "Factory",
        FREE_UNIT: Reference = "FreeUnit",
        IS_BASE_DEFENSE: Flag = "IsBaseDefense",
        LIGHT_BLUE_TINT: Float = "LightBlueTint",
        LIGHT_GREEN_TINT: Float = "LightGreenTint",
        LIGHT_INTENSITY: Float = "LightIntensity",
        LIGHT_RED_TINT: Float = "LightRedTint",
        SORT_CAMEO_AS_BASE_DEFENSE: Flag = "SortCameoAsBaseDefense",
        TO_TILE: Text = "ToTile",
        WALL: Flag = "Wall",
    }

    /// Weapons.
    weapon in [Kind::Weapon] => {
        AMBIENT_DAMAGE: Int = "AmbientDamage",
        ATTACHED_PARTICLE_SYSTEM: Reference = "AttachedParticleSystem",
        BURST: Int = "Burst",
        BURST_DELAY_0: Int = "BurstDelay0",
        BURST_DELAY_1: Int = "BurstDelay1",
        BURST_DELAY_2: Int = "BurstDelay2",
        BURST_DELAY_3: Int = "BurstDelay3",
        DAMAGE: Int = "Damage",
        IS_RAILGUN: Flag = "IsRailgun",
        IS_SONIC: Flag = "IsSonic",
        PROJECTILE: Reference = "Projectile",
        RANGE: Int = "Range",
        ROF: Int = "ROF",
        USE_FIRE_PARTICLES: Flag = "UseFireParticles",
        USE_SPARK_PARTICLES: Flag = "UseSparkParticles",
        WARHEAD: Reference = "Warhead",
    }

    /// Projectiles.
    projectile in [Kind::Projectile] => {
        AA: Flag = "AA",
        AG: Flag = "AG",
        AIRBURST: Flag = "Airburst",
        CLUSTER: Int = "Cluster",
        IMAGE: Text = "Image",
        INVISO: Flag = "Inviso",
        SPLITS: Flag = "Splits",
    }

    /// Warheads.
    warhead in [Kind::Warhead] => {
        EM_EFFECT: Flag = "EMEffect",
        LIMPET_FACTOR: Float = "LimpetFactor",
        PRONE_DAMAGE: Float = "ProneDamage",
        SPREAD: Int = "Spread",
        VERSES: Floats = "Verses",
        WEBBY: Flag = "Webby",
        WEB_DURATION: Int = "WebDuration",
        WEB_DURATION_VARIATION: Int = "WebDurationVariation",
        WEB_RADIUS: Int = "WebRadius",
    }

    /// Superweapons.
    super_weapon in [Kind::SuperWeapon] => {
        RECHARGE_TIME: Float = "RechargeTime",
        SIDEBAR_IMAGE: Text = "SidebarImage",
        TYPE: Word = "Type",
    }

    /// Countries.
    country in [Kind::Country] => {
        ARMOR: Float = "Armor",
        BUILD_TIME: Float = "BuildTime",
        COST: Float = "Cost",
        FIREPOWER: Float = "Firepower",
        MULTIPLAY: Flag = "Multiplay",
        MULTIPLAY_PASSIVE: Flag = "MultiplayPassive",
        ROF: Float = "ROF",
        SIDE: Reference = "Side",
    }

    /// Sides.
    side in [Kind::Side] => {
        ADVANCED_POWER_PLANT: Reference = "AdvancedPowerPlant",
        AI_BASE_DEFENSE_COEFFICIENT: Float = "AIBaseDefenseCoefficient",
        AI_BUILDS_WALLS: Flag = "AIBuildsWalls",
        AI_WALL_DEFENSE: Float = "AIWallDefense",
        AI_WALL_DEFENSE_COEFFICIENT: Float = "AIWallDefenseCoefficient",
        AI_WALL_TOWERS: Names = "AIWallTowers",
        HUNTER_SEEKER: Reference = "HunterSeeker",
        POWER_TURBINE: Reference = "PowerTurbine",
        REGULAR_POWER_PLANT: Reference = "RegularPowerPlant",
    }

    /// `[Easy]`, `[Normal]` and `[Difficult]`.
    difficulty in [Kind::Difficulty] => {
        ARMOR: Float = "Armor",
        BUILD_TIME: Float = "BuildTime",
        COST: Float = "Cost",
        FIRE_POWER: Float = "FirePower",
        ROF: Float = "ROF",
    }

    /// The sections that control missions, such as `[Guard]`.
    mission in [Kind::Mission] => {
        AA_RATE: Float = "AARate",
        RATE: Float = "Rate",
    }
}
