//! The keys that our own code reads, by the kinds that it reads them from.
//!
//! `weapon.int(keys::weapon::DAMAGE)` compiles only with a key of that type, and a test looks each
//! one up in every release. To read another key, add a line here.

/// The keys that name a unit's weapons.
pub const WEAPON_SLOTS: [super::TypedKey<super::holds::Reference>; 3] =
    [techno::PRIMARY, techno::SECONDARY, techno::ELITE];

/// Declares a module of constants for each group, and the test that resolves them all.
macro_rules! known_keys {
    ($(
        $(#[$doc:meta])*
        $group:ident from $home:ident in $kinds:expr => { $($constant:ident: $holds:ident = $name:literal,)* }
    )*) => {
        $(
            $(#[$doc])*
            pub mod $group {
                use crate::engine::{KeyHome, Kind, TypedKey, holds};
                $(
                    #[doc = concat!("`", $name, "`")]
                    pub const $constant: TypedKey<holds::$holds> =
                        TypedKey::new($name, &$kinds, KeyHome::$home);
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
    use strum::IntoEnumIterator;
    for release in super::Release::iter() {
        for &kind in known.kinds {
            let Some(key) = release.engine().known_key(kind, known) else {
                panic!("in {release}, a {} has no key {}", kind.noun(), known.name);
            };
            assert!(accepts(&key.value_type), "{} is of type {:?}", key.name, key.value_type);
        }
    }
}

known_keys! {
    /// `[General]`.
    general from Rules in [Kind::General] => {
        AI_BUILDS_WALLS: Flag = "AIBuildsWalls",
        AI_HATE_DELAYS: Ints = "AIHateDelays",
        AI_TRIGGER_FAILURE_WEIGHT_DELTA: Float = "AITriggerFailureWeightDelta",
        AI_TRIGGER_SUCCESS_WEIGHT_DELTA: Float = "AITriggerSuccessWeightDelta",
        AI_TRIGGER_TRACK_RECORD_COEFFICIENT: Float = "AITriggerTrackRecordCoefficient",
        BASE_UNIT: Names = "BaseUnit",
        BEST_LOW_POWER_BUILD_RATE_COEFFICIENT: Float = "BestLowPowerBuildRateCoefficient",
        BUILD_SPEED: Float = "BuildSpeed",
        CREW: Reference = "Crew",
        DROP_POD_ANGLE: Float = "DropPodAngle",
        DROP_POD_WEAPON: Reference = "DropPodWeapon",
        ENGINEER: Reference = "Engineer",
        FILL_EARLIEST_TEAM_PROBABILITY: Ints = "FillEarliestTeamProbability",
        GAME_SPEED_BIAS: Float = "GameSpeedBias",
        GDI_HUNTER_SEEKER: Reference = "GDIHunterSeeker",
        GDI_POWER_PLANT: Reference = "GDIPowerPlant",
        GDI_POWER_TURBINE: Reference = "GDIPowerTurbine",
        HOVER_BOB: Float = "HoverBob",
        ION_LIGHTNING_FREQUENCY: Float = "IonLightningFrequency",
        ION_STORM_WARHEAD: Reference = "IonStormWarhead",
        LARGE_VISCEROID: Reference = "LargeVisceroid",
        LEPTONS_PER_SIGHT_INCREASE: Int = "LeptonsPerSightIncrease",
        MAXIMUM_AI_DEFENSIVE_TEAMS: Ints = "MaximumAIDefensiveTeams",
        MINIMUM_AI_DEFENSIVE_TEAMS: Ints = "MinimumAIDefensiveTeams",
        MIN_PRODUCTION_SPEED: Float = "MinProductionSpeed",
        MULTIPLE_FACTORY: Float = "MultipleFactory",
        MULTIPLE_FACTORY_CAP: Int = "MultipleFactoryCap",
        MULTI_MCV: Flag = "MultiMCV",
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
        RADAR_EVENT_DURATIONS: Ints = "RadarEventDurations",
        RADAR_EVENT_SUPPRESSION_DISTANCES: Ints = "RadarEventSuppressionDistances",
        RADAR_EVENT_VISIBILITY_DURATIONS: Ints = "RadarEventVisibilityDurations",
        REPAIR_BAY: Reference = "RepairBay",
        REPAIR_RATE: Float = "RepairRate",
        REPAIR_STEP: Int = "RepairStep",
        SMALL_VISCEROID: Reference = "SmallVisceroid",
        SPOTLIGHT_LOCATION_RADIUS: Int = "SpotlightLocationRadius",
        SPOTLIGHT_MOVEMENT_RADIUS: Int = "SpotlightMovementRadius",
        TARGET_DISTANCE_COEFFICIENT_DEFAULT: Float = "TargetDistanceCoefficientDefault",
        TARGET_EFFECTIVENESS_COEFFICIENT_DEFAULT: Float = "TargetEffectivenessCoefficientDefault",
        TARGET_SPECIAL_THREAT_COEFFICIENT_DEFAULT: Float = "TargetSpecialThreatCoefficientDefault",
        TARGET_STRENGTH_COEFFICIENT_DEFAULT: Float = "TargetStrengthCoefficientDefault",
        TEAM_DELAYS: Ints = "TeamDelays",
        TECHNICIAN: Reference = "Technician",
        TIBERIUM_HEAL: Float = "TiberiumHeal",
        TOTAL_AI_TEAM_CAP: Ints = "TotalAITeamCap",
        USE_MIN_DEFENSE_RULE: Flag = "UseMinDefenseRule",
        VEINHOLE_TYPE_CLASS: Reference = "VeinholeTypeClass",
        VETERAN_ARMOR: Float = "VeteranArmor",
        VETERAN_COMBAT: Float = "VeteranCombat",
        VETERAN_ROF: Float = "VeteranROF",
        WALL_BUILD_SPEED_COEFFICIENT: Float = "WallBuildSpeedCoefficient",
        WALL_TOWER: Reference = "WallTower",
        WORST_LOW_POWER_BUILD_RATE_COEFFICIENT: Float = "WorstLowPowerBuildRateCoefficient",
    }

    /// `[AI]`.
    ai from Rules in [Kind::Ai] => {
        BUILD_WEAPONS: Names = "BuildWeapons",
        CONCRETE_WALLS: Names = "ConcreteWalls",
        EW_GATES: Names = "EWGates",
        GDI_BASE_DEFENSE_COEFFICIENT: Float = "GDIBaseDefenseCoefficient",
        GDI_WALL_DEFENSE: Float = "GDIWallDefense",
        GDI_WALL_DEFENSE_COEFFICIENT: Float = "GDIWallDefenseCoefficient",
        MAXIMUM_BASE_DEFENSE_VALUE: Int = "MaximumBaseDefenseValue",
        NOD_BASE_DEFENSE_COEFFICIENT: Float = "NodBaseDefenseCoefficient",
        NS_GATES: Names = "NSGates",
        PATROL_SCAN: Float = "PatrolScan",
    }

    /// `[AudioVisual]`.
    audio_visual from Rules in [Kind::AudioVisual] => {
        ATMOSPHERE_ENTRY: Reference = "AtmosphereEntry",
        BARREL_EXPLODE: Reference = "BarrelExplode",
        BARREL_PARTICLE: Reference = "BarrelParticle",
        CREDIT_TICKS: Text = "CreditTicks",
        DEAD_BODIES: Names = "DeadBodies",
        DIG: Reference = "Dig",
        DROP_POD: Names = "DropPod",
        DROP_ZONE_ANIM: Reference = "DropZoneAnim",
        EM_PULSE_SPARKLES: Reference = "EMPulseSparkles",
        EXTRA_AIRCRAFT_LIGHT: Float = "ExtraAircraftLight",
        EXTRA_INFANTRY_LIGHT: Float = "ExtraInfantryLight",
        EXTRA_UNIT_LIGHT: Float = "ExtraUnitLight",
        FIRESTORM_ACTIVE_ANIM: Reference = "FirestormActiveAnim",
        FIRESTORM_AIR_ANIM: Reference = "FirestormAirAnim",
        FIRESTORM_GROUND_ANIM: Reference = "FirestormGroundAnim",
        FIRESTORM_IDLE_ANIM: Reference = "FirestormIdleAnim",
        FLAMING_INFANTRY: Reference = "FlamingInfantry",
        GRAVITY: Int = "Gravity",
        ICE_CRACK_SOUNDS: Text = "IceCrackSounds",
        INFANTRY_EXPLODE: Reference = "InfantryExplode",
        ION_BEAM: Reference = "IonBeam",
        ION_BLAST: Reference = "IonBlast",
        LARGE_FIRE: Reference = "LargeFire",
        METALLIC_DEBRIS: Names = "MetallicDebris",
        MOVE_FLASH: Reference = "MoveFlash",
        ON_FIRE: Names = "OnFire",
        PARACHUTE: Reference = "Parachute",
        SHAKE_SCREEN: Int = "ShakeScreen",
        SMALL_FIRE: Reference = "SmallFire",
        TREE_FIRE: Names = "TreeFire",
        VEIN_ATTACK: Reference = "VeinAttack",
        WAKE: Reference = "Wake",
    }

    /// `[CombatDamage]`.
    combat_damage from Rules in [Kind::CombatDamage] => {
        C4_WARHEAD: Reference = "C4Warhead",
        DEFAULT_FIRESTORM_EXPLOSION_SYSTEM: Reference = "DefaultFirestormExplosionSystem",
        FIRESTORM_WARHEAD: Reference = "FirestormWarhead",
        MAX_DAMAGE: Int = "MaxDamage",
        MIN_DAMAGE: Int = "MinDamage",
        SPLASH_LIST: Names = "SplashList",
    }

    /// `[MultiplayerDefaults]`.
    multiplayer_defaults from Rules in [Kind::MultiplayerDefaults] => {
        BASES: Flag = "Bases",
        BRIDGE_DESTRUCTION: Flag = "BridgeDestruction",
        CAPTURE_THE_FLAG: Flag = "CaptureTheFlag",
        CRATES: Flag = "Crates",
        MONEY: Int = "Money",
        TECH_LEVEL: Int = "TechLevel",
        UNIT_COUNT: Int = "UnitCount",
    }

    /// Whatever has a picture on the map.
    object from Rules in Kind::OBJECTS => {
        ARMOR: Word = "Armor",
        IMAGE: Text = "Image",
        IMMUNE: Flag = "Immune",
        INSIGNIFICANT: Flag = "Insignificant",
        LEGAL_TARGET: Flag = "LegalTarget",
        NAME: Text = "Name",
        SELECTABLE: Flag = "Selectable",
    }

    /// Units and buildings.
    techno from Rules in Kind::TECHNOS => {
        AMMO: Int = "Ammo",
        BUILD_LIMIT: Int = "BuildLimit",
        CLOAKABLE: Flag = "Cloakable",
        COLLATERAL_DAMAGE_COEFFICIENT: Float = "CollateralDamageCoefficient",
        COST: Int = "Cost",
        CREWED: Flag = "Crewed",
        CRUSHER: Flag = "Crusher",
        DEBRIS_MAXIMUMS: Ints = "DebrisMaximums",
        DEBRIS_TYPES: Names = "DebrisTypes",
        DEPLOYS_INTO: Reference = "DeploysInto",
        DOUBLE_OWNED: Flag = "DoubleOwned",
        ELITE: Reference = "Elite",
        ELITE_ABILITIES: Names = "EliteAbilities",
        EXPLODES: Flag = "Explodes",
        GUARD_RANGE: Int = "GuardRange",
        IMMUNE_TO_EMP: Flag = "ImmuneToEMP",
        INVISIBLE: Flag = "Invisible",
        LOCOMOTOR: Text = "Locomotor",
        MANUAL_RELOAD: Flag = "ManualReload",
        MAX_DEBRIS: Int = "MaxDebris",
        MAX_PIPS: Int = "MaxPips",
        MY_EFFECTIVENESS_COEFFICIENT: Float = "MyEffectivenessCoefficient",
        NATURAL_PARTICLE_LOCATION: Ints = "NaturalParticleLocation",
        NATURAL_PARTICLE_SYSTEM: Reference = "NaturalParticleSystem",
        OWNER: Names = "Owner",
        PASSENGERS: Int = "Passengers",
        PREREQUISITE: Names = "Prerequisite",
        PRIMARY: Reference = "Primary",
        RADAR_VISIBLE: Flag = "RadarVisible",
        REPAIRABLE: Flag = "Repairable",
        SECONDARY: Reference = "Secondary",
        SPEED: Int = "Speed",
        STORAGE: Int = "Storage",
        STRENGTH: Int = "Strength",
        TARGET_DISTANCE_COEFFICIENT: Float = "TargetDistanceCoefficient",
        TARGET_EFFECTIVENESS_COEFFICIENT: Float = "TargetEffectivenessCoefficient",
        TARGET_SPECIAL_THREAT_COEFFICIENT: Float = "TargetSpecialThreatCoefficient",
        TARGET_STRENGTH_COEFFICIENT: Float = "TargetStrengthCoefficient",
        TECH_LEVEL: Int = "TechLevel",
        TIBERIUM_HEAL: Flag = "TiberiumHeal",
        TURRET: Flag = "Turret",
        UNDEPLOYS_INTO: Reference = "UndeploysInto",
        VETERAN_ABILITIES: Names = "VeteranAbilities",
        WALK_RATE: Int = "WalkRate",
    }

    /// Infantry.
    infantry from Rules in [Kind::Infantry] => {
        C4: Flag = "C4",
        CYBORG: Flag = "Cyborg",
        ENGINEER: Flag = "Engineer",
        INFILTRATE: Flag = "Infiltrate",
        JUMP_JET: Flag = "JumpJet",
        TIBERIUM_PROOF: Flag = "TiberiumProof",
    }

    /// Vehicles.
    vehicle from Rules in [Kind::Vehicle] => {
        CARRIES_CRATE: Flag = "CarriesCrate",
        HARVESTER: Flag = "Harvester",
        IS_CORE_DEFENDER: Flag = "IsCoreDefender",
        LARGE_VISCEROID: Flag = "LargeVisceroid",
        NON_VEHICLE: Flag = "NonVehicle",
        SMALL_VISCEROID: Flag = "SmallVisceroid",
        SPEED_TYPE: Word = "SpeedType",
    }

    /// Buildings.
    building from Rules in [Kind::Building] => {
        AI_BUILD_THIS: Flag = "AIBuildThis",
        BARREL_ANIM_IS_VOXEL: Flag = "BarrelAnimIsVoxel",
        BASE_NORMAL: Flag = "BaseNormal",
        CLOAK_GENERATOR: Flag = "CloakGenerator",
        CONSTRUCTION_YARD: Flag = "ConstructionYard",
        FACTORY: Word = "Factory",
        FIRESTORM_WALL: Flag = "FirestormWall",
        FREE_UNIT: Reference = "FreeUnit",
        HAS_SPOTLIGHT: Flag = "HasSpotlight",
        INVISIBLE_IN_GAME: Flag = "InvisibleInGame",
        IS_BASE_DEFENSE: Flag = "IsBaseDefense",
        LIGHT_BLUE_TINT: Float = "LightBlueTint",
        LIGHT_GREEN_TINT: Float = "LightGreenTint",
        LIGHT_INTENSITY: Float = "LightIntensity",
        LIGHT_RED_TINT: Float = "LightRedTint",
        POWER: Int = "Power",
        POWERS_UP_BUILDING: Text = "PowersUpBuilding",
        POWERS_UP_TO_LEVEL: Int = "PowersUpToLevel",
        RADAR: Flag = "Radar",
        REFINERY: Flag = "Refinery",
        SORT_CAMEO_AS_BASE_DEFENSE: Flag = "SortCameoAsBaseDefense",
        TO_TILE: Text = "ToTile",
        TURRET_ANIM: Text = "TurretAnim",
        TURRET_ANIM_IS_VOXEL: Flag = "TurretAnimIsVoxel",
        UNIT_REPAIR: Flag = "UnitRepair",
        UPGRADES: Int = "Upgrades",
        WALL: Flag = "Wall",
    }

    /// Weapons.
    weapon from Rules in [Kind::Weapon] => {
        AMBIENT_DAMAGE: Int = "AmbientDamage",
        ATTACHED_PARTICLE_SYSTEM: Reference = "AttachedParticleSystem",
        BURST: Int = "Burst",
        BURST_DELAY_0: Int = "BurstDelay0",
        BURST_DELAY_1: Int = "BurstDelay1",
        BURST_DELAY_2: Int = "BurstDelay2",
        BURST_DELAY_3: Int = "BurstDelay3",
        CHARGES: Flag = "Charges",
        DAMAGE: Int = "Damage",
        IS_RAILGUN: Flag = "IsRailgun",
        IS_SONIC: Flag = "IsSonic",
        PROJECTILE: Reference = "Projectile",
        RANGE: Int = "Range",
        ROF: Int = "ROF",
        SPEED: Int = "Speed",
        USE_FIRE_PARTICLES: Flag = "UseFireParticles",
        USE_SPARK_PARTICLES: Flag = "UseSparkParticles",
        WARHEAD: Reference = "Warhead",
    }

    /// Projectiles.
    projectile from Rules in [Kind::Projectile] => {
        AA: Flag = "AA",
        AG: Flag = "AG",
        AIRBURST: Flag = "Airburst",
        AIRBURST_WEAPON: Reference = "AirburstWeapon",
        CLUSTER: Int = "Cluster",
        FLOATER: Flag = "Floater",
        IMAGE: Text = "Image",
        INVISO: Flag = "Inviso",
        ROT: Int = "ROT",
        SPLITS: Flag = "Splits",
    }

    /// Warheads.
    warhead from Rules in [Kind::Warhead] => {
        ANIM_LIST: Names = "AnimList",
        EM_EFFECT: Flag = "EMEffect",
        INF_DEATH: Int = "InfDeath",
        LIMPET_FACTOR: Float = "LimpetFactor",
        PARTICLE: Reference = "Particle",
        PRONE_DAMAGE: Float = "ProneDamage",
        SPARKY: Flag = "Sparky",
        SPREAD: Int = "Spread",
        VERSES: Floats = "Verses",
        WEBBY: Flag = "Webby",
        WEB_DURATION: Int = "WebDuration",
        WEB_DURATION_VARIATION: Int = "WebDurationVariation",
        WEB_RADIUS: Int = "WebRadius",
    }

    /// Superweapons.
    super_weapon from Rules in [Kind::SuperWeapon] => {
        RECHARGE_TIME: Float = "RechargeTime",
        SIDEBAR_IMAGE: Text = "SidebarImage",
        TYPE: Word = "Type",
        WEAPON_TYPE: Reference = "WeaponType",
    }

    /// Countries.
    country from Rules in [Kind::Country] => {
        ARMOR: Float = "Armor",
        BUILD_TIME: Float = "BuildTime",
        COLOR: Reference = "Color",
        COST: Float = "Cost",
        FIREPOWER: Float = "Firepower",
        MULTIPLAY: Flag = "Multiplay",
        MULTIPLAY_PASSIVE: Flag = "MultiplayPassive",
        ROF: Float = "ROF",
        SIDE: Reference = "Side",
    }

    /// Sides.
    side from Rules in [Kind::Side] => {
        ADVANCED_POWER_PLANT: Reference = "AdvancedPowerPlant",
        AI_BASE_DEFENSES_WITH_WALLS: Flag = "AIBaseDefensesWithWalls",
        AI_BASE_DEFENSE_COEFFICIENT: Float = "AIBaseDefenseCoefficient",
        AI_BASE_DEFENSE_PLACEHOLDERS: Int = "AIBaseDefensePlaceholders",
        AI_BUILDS_WALLS: Flag = "AIBuildsWalls",
        AI_WALL_DEFENSE: Float = "AIWallDefense",
        AI_WALL_DEFENSE_COEFFICIENT: Float = "AIWallDefenseCoefficient",
        AI_WALL_TOWERS: Names = "AIWallTowers",
        HUNTER_SEEKER: Reference = "HunterSeeker",
        POWER_TURBINE: Reference = "PowerTurbine",
        REGULAR_POWER_PLANT: Reference = "RegularPowerPlant",
    }

    /// `[Easy]`, `[Normal]` and `[Difficult]`.
    difficulty from Rules in [Kind::Difficulty] => {
        ARMOR: Float = "Armor",
        BUILD_TIME: Float = "BuildTime",
        COST: Float = "Cost",
        FIRE_POWER: Float = "FirePower",
        ROF: Float = "ROF",
    }

    /// The sections that control missions, such as `[Guard]`.
    mission from Rules in [Kind::Mission] => {
        AA_RATE: Float = "AARate",
        RATE: Float = "Rate",
    }

    /// `[CrateRules]`.
    crate_rules from Rules in [Kind::CrateRules] => {
        CRATE_MAXIMUM: Int = "CrateMaximum",
        WOOD_CRATE_IMG: Reference = "WoodCrateImg",
    }

    /// `[LEVITATION]`.
    levitation from Rules in [Kind::Levitation] => {
        INTENTIONAL_DRIFT_VELOCITY: Float = "IntentionalDriftVelocity",
    }

    /// Tiberiums.
    tiberium from Rules in [Kind::Tiberium] => {
        IMAGE: Int = "Image",
        VALUE: Int = "Value",
    }

    /// Overlays.
    overlay from Rules in [Kind::Overlay] => {
        EXPLODES: Flag = "Explodes",
        IS_VEINS: Flag = "IsVeins",
        TIBERIUM: Flag = "Tiberium",
        WALL: Flag = "Wall",
    }

    /// Theaters.
    theater from Rules in [Kind::Theater] => {
        IMAGE_LETTER: Text = "ImageLetter",
        ISO_ROOT: Text = "IsoRoot",
        IS_ARCTIC: Flag = "IsArctic",
        ROOT: Text = "Root",
        SUFFIX: Text = "Suffix",
    }

    /// Particles.
    particle from Rules in [Kind::Particle] => {
        BEHAVES_LIKE: Text = "BehavesLike",
        COLOR_LIST: Text = "ColorList",
        DAMAGE: Int = "Damage",
        END_STATE_AI: Int = "EndStateAI",
        FINAL_DAMAGE_STATE: Int = "FinalDamageState",
        MAX_EC: Int = "MaxEC",
        NEXT_PARTICLE: Text = "NextParticle",
        NORMALIZED: Flag = "Normalized",
        RADIUS: Int = "Radius",
        START_STATE_AI: Int = "StartStateAI",
        STATE_AI_ADVANCE: Int = "StateAIAdvance",
        VELOCITY: Float = "Velocity",
        WIND_EFFECT: Int = "WindEffect",
        X_VELOCITY: Int = "XVelocity",
        Y_VELOCITY: Int = "YVelocity",
        Z_VELOCITY_RANGE: Int = "ZVelocityRange",
    }

    /// Particle systems.
    particle_system from Rules in [Kind::ParticleSystem] => {
        BEHAVES_LIKE: Text = "BehavesLike",
        HOLDS_WHAT: Text = "HoldsWhat",
        LIFETIME: Int = "Lifetime",
        LIGHT_SIZE: Int = "LightSize",
        PARTICLE_CAP: Int = "ParticleCap",
        SLOWDOWN: Float = "Slowdown",
        SPAWN_CUTOFF: Float = "SpawnCutoff",
        SPAWN_FRAMES: Int = "SpawnFrames",
        SPAWN_RADIUS: Int = "SpawnRadius",
    }

    /// Voxel animations.
    voxel_anim from Rules in [Kind::VoxelAnim] => {
        IS_METEOR: Flag = "IsMeteor",
        MAX_ANGULAR_VELOCITY: Float = "MaxAngularVelocity",
        MAX_XY_VEL: Float = "MaxXYVel",
        MAX_Z_VEL: Float = "MaxZVel",
        MIN_ANGULAR_VELOCITY: Float = "MinAngularVelocity",
        MIN_Z_VEL: Float = "MinZVel",
        SHARE_BARREL_DATA: Flag = "ShareBarrelData",
        SHARE_BODY_DATA: Flag = "ShareBodyData",
        SHARE_TURRET_DATA: Flag = "ShareTurretData",
        VOXEL_INDEX: Int = "VoxelIndex",
    }

    /// The art of whatever has a picture on the map.
    art from Art in Kind::OBJECTS => {
        NEW_THEATER: Flag = "NewTheater",
        THEATER: Flag = "Theater",
        VOXEL: Flag = "Voxel",
    }

    /// The art of units and buildings.
    techno_art from Art in Kind::TECHNOS => {
        CAMEO: Text = "Cameo",
    }

    /// The art of infantry.
    infantry_art from Art in [Kind::Infantry] => {
        SEQUENCE: Text = "Sequence",
    }

    /// The art of vehicles.
    vehicle_art from Art in [Kind::Vehicle] => {
        WALK_FRAMES: Int = "WalkFrames",
    }

    /// The art of buildings.
    building_art from Art in [Kind::Building] => {
        BIB_SHAPE: Text = "BibShape",
        BUILDUP: Text = "Buildup",
        DEMAND_LOAD: Flag = "DemandLoad",
        DEMAND_LOAD_BUILDUP: Flag = "DemandLoadBuildup",
        DEPLOYING_ANIM: Text = "DeployingAnim",
        DOOR_ANIM: Text = "DoorAnim",
        FOUNDATION: Word = "Foundation",
        IMAGE: Text = "Image",
        SILO_DAMAGE: Flag = "SiloDamage",
        SPECIAL_ANIM: Reference = "SpecialAnim",
        SPECIAL_Z_OVERLAY: Text = "SpecialZOverlay",
        TO_OVERLAY: Reference = "ToOverlay",
        UNDER_DOOR_ANIM: Text = "UnderDoorAnim",
    }

    /// The art of overlays.
    overlay_art from Art in [Kind::Overlay] => {
        DEMAND_LOAD: Flag = "DemandLoad",
    }

    /// Animations, which have no keys but those of the art.
    animation from Art in [Kind::Animation] => {
        BOUNCER: Flag = "Bouncer",
        DEMAND_LOAD: Flag = "DemandLoad",
        IMAGE: Text = "Image",
        IS_FLAMING_GUY: Flag = "IsFlamingGuy",
        IS_METEOR: Flag = "IsMeteor",
        IS_TIBERIUM: Flag = "IsTiberium",
        MAX_XY_VEL: Float = "MaxXYVel",
        MIN_Z_VEL: Float = "MinZVel",
        NEW_THEATER: Flag = "NewTheater",
        RUNNING_FRAMES: Int = "RunningFrames",
        THEATER: Flag = "Theater",
        TIBERIUM_SPAWN_TYPE: Reference = "TiberiumSpawnType",
        TRAILER_ANIM: Reference = "TrailerAnim",
        TRAILER_SEPERATION: Int = "TrailerSeperation",
    }
}
