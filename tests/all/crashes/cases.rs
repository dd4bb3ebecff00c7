//! For each row of the table of crashes, a mistake and a near miss.

use super::harness::{Case, case};

pub(super) const WEAPONS: &[Case] = &[
    case("weapon-incomplete", "JEEP.Primary=Pap", "JEEP.Primary=none"),
    case("weapon-incomplete", "Pop.Projectile=", "Pop.Projectile= JEEP.Primary= Weapons.0=Pop"),
    case("weapon-incomplete", "Pop.Warhead=", "Pop.Warhead=Bang"),
    case("weapon-incomplete", "Pop.ROF=0", "Pop.ROF=1"),
    case(
        "weapon-incomplete",
        "Pop.ROF=0 JEEP.Primary= JEEP.Elite=Pop",
        "JEEP.Primary= JEEP.Elite=Pop",
    ),
    case(
        "weapon-incomplete",
        "Slug.Splits=yes Slug.AirburstWeapon=Bit Bit.ROF=1 Bit.Projectile=Slug Bit.Warhead=Bang",
        "Slug.Splits=yes Slug.AirburstWeapon=Bit Bit.ROF=1 Bit.Projectile=Slug Bit.Warhead=Bang \
         Weapons.0=Bit",
    ),
    case(
        "particle-weapon-without-system",
        "Pop.IsRailgun=yes",
        "Pop.IsRailgun=yes Pop.AttachedParticleSystem=SparkSys",
    ),
    case(
        "healing-weapon-with-explosion",
        "Pop.Damage=-25 Pop.Warhead=Bang",
        "Pop.Damage=-24 Pop.Warhead=Bang",
    ),
    case("splits-without-airburst", "Slug.Splits=yes", "Slug.Splits=yes Slug.AirburstWeapon=Pop"),
    case(
        "web-warhead-without-particle",
        "Blast.Webby=yes",
        "Blast.Webby=yes Blast.Particle=SmokeSys",
    ),
    case(
        "web-weapon-without-secondary",
        "Blast.Webby=yes",
        "Blast.Webby=yes JEEP.Secondary=PodGun",
    ),
    case(
        "charging-weapon-without-turret-anim",
        "PodGun.Charges=yes YARD.TurretAnim=PUF",
        "PodGun.Charges=yes YARD.TurretAnim=PUFF",
    ),
    case(
        "missile-without-weapon",
        "Missile.WeaponType=",
        "Missile.WeaponType= Missile.Type=IonCannon",
    ),
    case("missile-without-weapon", "Chemical.WeaponType=", "Chemical.WeaponType=Pop"),
];

pub(super) const UNITS: &[Case] = &[
    case("walk-rate-zero", "JEEP.WalkRate=0", "YARD.WalkRate=0"),
    case(
        "unknown-locomotor",
        "JEEP.Locomotor={4A582749-9839-11D1-B709-00A024DDAFD1}",
        "JEEP.Locomotor={4A582749}",
    ),
    case("repair-step-above-strength", "POST.Strength=7", "POST.Strength=8 WALL.Strength=7"),
    case("repair-step-above-strength", "JEEP.Strength=7", "JEEP.Strength=7 DEPOT.UnitRepair=no"),
    case(
        "debris-without-maximums",
        "JEEP.DebrisMaximums=",
        "JEEP.DebrisMaximums= JEEP.MaxDebris=0",
    ),
    case("debris-without-maximums", "JEEP.DebrisMaximums=1", "JEEP.DebrisMaximums=1,1,1"),
    case("debris-maximum-minus-one", "JEEP.DebrisMaximums=1,-1", "JEEP.DebrisMaximums=1,1,-1"),
    case("manual-reload-on-non-vehicle", "DSHP.ManualReload=yes", "JEEP.ManualReload=yes"),
    case(
        "plume-offset-without-system",
        "POST.NaturalParticleLocation=0,0,9 POST.Cloakable=yes",
        "POST.NaturalParticleLocation=0,0,9",
    ),
    case(
        "plume-offset-without-system",
        "POST.NaturalParticleLocation=0,0,9 YARD.CloakGenerator=yes",
        "POST.NaturalParticleLocation=0,0,0 YARD.CloakGenerator=yes",
    ),
    case(
        "plug-host-without-slots",
        "YARD.Upgrades=0",
        "PLUG.PowersUpBuilding=POST POST.TechLevel=1",
    ),
    case("more-than-three-upgrades", "YARD.Upgrades=4", "YARD.Upgrades=3 POST.Upgrades=4"),
    case("multi-slot-plug", "PLUG.PowersUpToLevel=2", "PLUG.PowersUpToLevel=1"),
    case("tiberium-without-image", "Green.Image=", "Green.Image=2"),
    case(
        "fill-silos-with-worthless-tiberium",
        "Green.Value=0 map:Basic.MultiplayerOnly=1 map:Basic.FillSilos=yes",
        "Green.Value=0 map:Basic.MultiplayerOnly=1 map:Basic.FillSilos=no",
    ),
];

pub(super) const PARTICLES: &[Case] = &[
    case("spark-velocity-zero", "Spark.YVelocity=0", "Smoke.YVelocity=0"),
    case("spark-cap-under-two", "SparkSys.ParticleCap=1", "SparkSys.ParticleCap=2"),
    case("spark-system-holds-none", "SparkSys.HoldsWhat=<none>", "SparkSys.HoldsWhat="),
    case("spark-light-too-large", "SparkSys.LightSize=76", "SparkSys.LightSize=75"),
    case("spawn-frames-zero", "FireSys.SpawnFrames=0", "SparkSys.SpawnFrames=0"),
    case("spawn-radius-minus-one", "SmokeSys.SpawnRadius=-1", "SmokeSys.SpawnRadius=0"),
    case(
        "smoke-slowdown-negative",
        "SmokeSys.Slowdown=-.5",
        "SmokeSys.Slowdown=-.5 SmokeSys.SpawnCutoff=0",
    ),
    case(
        "smoke-successor-radius-under-eight",
        "Smoke.NextParticle=Gas Smoke.Radius=7",
        "Smoke.NextParticle=Gas Smoke.Radius=8",
    ),
    case("smoke-successor-loop", "Smoke.NextParticle=Smoke", "Gas.NextParticle=Gas"),
    case(
        "fire-particle-as-successor",
        "Gas.NextParticle=Flame",
        "Gas.NextParticle=Flame Flame.Damage=0",
    ),
    case("gas-cloud-with-lifetime", "GasCloudSys.Lifetime=9", "GasPuffSys.Lifetime=9"),
    case(
        "gas-puff-system-missing",
        "GasPuffSys.HoldsWhat=<none>",
        "GasPuffSys.HoldsWhat=<none> FLOATER.Locomotor=",
    ),
    case("spark-without-colors", "Spark.ColorList=", "Spark.ColorList= SparkSys.HoldsWhat=Smoke"),
    case(
        "spark-without-colors",
        "mp:Spark.BehavesLike=Spark",
        "mp:Spark.BehavesLike=Spark mp:Spark.ColorList=(9,9,9)",
    ),
    case("particle-lifetime-zero", "Smoke.MaxEC=0", "Spark.MaxEC=0 Spark.BehavesLike=Railgun"),
    case("particle-state-interval-zero", "Gas.StateAIAdvance=256", "Spark.StateAIAdvance=0"),
    case(
        "particle-state-interval-zero",
        "Smoke.StateAIAdvance=0",
        "Smoke.StateAIAdvance=0 Smoke.EndStateAI=0",
    ),
    case(
        "particle-state-interval-zero",
        "Flame.StateAIAdvance=-1",
        "Flame.StateAIAdvance=-1 Flame.Normalized=yes",
    ),
    case(
        "particle-state-interval-zero",
        "Flame.FinalDamageState=-1 Flame.Normalized=yes",
        "Flame.FinalDamageState=-1",
    ),
    case("gas-wind-above-ten", "Gas.WindEffect=11", "Gas.WindEffect=10 Smoke.WindEffect=11"),
    case("voxel-debris-no-sideways-speed", "TIRE.MaxXYVel=.4", "TIRE.MaxXYVel=.5"),
    case("voxel-debris-max-just-below-min", "TIRE.MaxZVel=9", "TIRE.MaxZVel=9 TIRE.IsMeteor=yes"),
    case(
        "voxel-debris-spin-range",
        "TIRE.MaxAngularVelocity=",
        "TIRE.MaxAngularVelocity= TIRE.MinAngularVelocity=",
    ),
    case("voxel-index-out-of-range", "TIRE.VoxelIndex=-1", "TIRE.VoxelIndex=0"),
];

pub(super) const GLOBALS: &[Case] = &[
    case("shake-screen", "AudioVisual.ShakeScreen=1", "AudioVisual.ShakeScreen=2"),
    case(
        "sight-increase-zero",
        "General.LeptonsPerSightIncrease=0",
        "General.LeptonsPerSightIncrease=1",
    ),
    case("repair-step-zero", "General.RepairStep=0", "General.RepairStep=1"),
    case("repair-rate-under-a-frame", "General.RepairRate=.001", "General.RepairRate=.002"),
    case(
        "tiberium-heal-under-a-frame",
        "General.TiberiumHeal=.001",
        "General.TiberiumHeal=.001 SOLDIER.TiberiumHeal=no",
    ),
    case(
        "hover-bob-under-a-frame",
        "General.HoverBob=0",
        "General.HoverBob=0 HOVER.Locomotor= FLOATER.Locomotor=",
    ),
    case(
        "patrol-scan-under-a-frame",
        "AI.PatrolScan=0 ai:ScriptTypes.0=S ai:S.0=16,1",
        "AI.PatrolScan=0 ai:ScriptTypes.0=S ai:S.0=3,1",
    ),
    case(
        "spotlight-radii-too-close",
        "General.SpotlightLocationRadius=1991",
        "General.SpotlightLocationRadius=1990",
    ),
    case(
        "levitation-too-fast",
        "LEVITATION.IntentionalDriftVelocity=257",
        "LEVITATION.IntentionalDriftVelocity=256",
    ),
    case("difficulty-list-short", "General.TeamDelays=1,1", "General.TeamDelays=1,1,1"),
    case("difficulty-list-short", "General.AIHateDelays=1,1", "General.AIHateDelays=1,1,1"),
    case("difficulty-list-short", "General.TotalAITeamCap=1,1", "General.TotalAITeamCap=1,1,1"),
    case(
        "difficulty-list-short",
        "General.MinimumAIDefensiveTeams=1,1",
        "General.MinimumAIDefensiveTeams=1,1,1",
    ),
    case(
        "difficulty-list-short",
        "General.MaximumAIDefensiveTeams=1,1",
        "General.MaximumAIDefensiveTeams=1,1,1",
    ),
    case(
        "difficulty-list-short",
        "General.FillEarliestTeamProbability=1,1",
        "General.FillEarliestTeamProbability=1,1,1",
    ),
    case("gate-list-without-ownable-gate", "AI.NSGates=POST", "AI.NSGates=POST WALL.Owner=South"),
    case("gate-list-without-ownable-gate", "AI.EWGates=POST", "AI.EWGates=POST WALL.Owner=South"),
    case(
        "radar-event-list-empty",
        "General.RadarEventDurations=",
        "General.RadarEventDurations=1,1,1,1,1,1",
    ),
    case(
        "radar-event-list-empty",
        "General.RadarEventSuppressionDistances=",
        "General.RadarEventSuppressionDistances=1,1,1,1,1,1",
    ),
    case(
        "radar-event-list-empty",
        "General.RadarEventVisibilityDurations=",
        "General.RadarEventVisibilityDurations=1,1,1,1,1,1",
    ),
    case("move-flash-unset", "AudioVisual.MoveFlash=", "AudioVisual.MoveFlash=METLARGE"),
    case("credit-ticks-short", "AudioVisual.CreditTicks=", "AudioVisual.CreditTicks=UP,UP"),
    case("credit-ticks-short", "AudioVisual.CreditTicks=UP", "AudioVisual.CreditTicks=UP,DOWN,UP"),
    case("building-fire-unset", "AudioVisual.SmallFire=", "AudioVisual.SmallFire=METLARGE"),
    case("building-fire-unset", "AudioVisual.LargeFire=", "AudioVisual.LargeFire=METLARGE"),
    case(
        "crate-overlay-unset",
        "CrateRules.WoodCrateImg=",
        "CrateRules.WoodCrateImg= CrateRules.CrateMaximum=0",
    ),
    case(
        "crate-overlay-unset",
        "CrateRules.WoodCrateImg= CrateRules.CrateMaximum=0 JEEP.CarriesCrate=yes",
        "CrateRules.WoodCrateImg= CrateRules.CrateMaximum=0 JEEP.CarriesCrate=no",
    ),
    case("splash-or-wake-unset", "CombatDamage.SplashList=", "CombatDamage.SplashList=METLARGE"),
    case("splash-or-wake-unset", "AudioVisual.Wake=", "AudioVisual.Wake=METLARGE"),
    case("c4-warhead-without-animation", "CombatDamage.C4Warhead=", "CombatDamage.C4Warhead=Bang"),
    case(
        "c4-warhead-without-animation",
        "Charge.AnimList=",
        "Charge.AnimList= CombatDamage.C4Warhead=Bang",
    ),
    case(
        "sparky-without-three-fires",
        "AudioVisual.OnFire=PUFF,PUFF",
        "AudioVisual.OnFire=PUFF,PUFF Blast.Sparky=no",
    ),
    case(
        "sparky-without-three-fires",
        "AudioVisual.TreeFire=PUFF",
        "AudioVisual.TreeFire=PUFF Blast.Sparky=no",
    ),
    case(
        "corpse-list-empty",
        "AudioVisual.DeadBodies= Blast.InfDeath=2",
        "AudioVisual.DeadBodies= Blast.InfDeath=3",
    ),
    case(
        "death-animation-unset",
        "AudioVisual.FlamingInfantry= Blast.InfDeath=4",
        "AudioVisual.FlamingInfantry= Blast.InfDeath=3",
    ),
    case(
        "death-animation-unset",
        "AudioVisual.InfantryExplode= SOLDIER.Cyborg=yes",
        "AudioVisual.InfantryExplode= Blast.InfDeath=4",
    ),
    case(
        "metallic-debris-empty",
        "AudioVisual.MetallicDebris=",
        "AudioVisual.MetallicDebris= HOVER.MaxDebris=0",
    ),
    case(
        "ion-cannon-animation-unset",
        "AudioVisual.IonBeam=",
        "AudioVisual.IonBeam= Ion.Type=DropPod",
    ),
    case(
        "ion-cannon-animation-unset",
        "AudioVisual.IonBlast= Ion.Type=DropPod map:Triggers.T=North,<none>,T,0,1,1,1,0 \
         map:Actions.T=1,94,0,0,0,0,0,0,A",
        "AudioVisual.IonBlast= Ion.Type=DropPod map:Triggers.T=North,<none>,T,0,1,1,1,0 \
         map:Actions.T=1,93,0,0,0,0,0,0,A",
    ),
    case(
        "emp-sparkles-unset",
        "AudioVisual.EMPulseSparkles= Blast.EMEffect=yes",
        "AudioVisual.EMPulseSparkles= Blast.EMEffect=no",
    ),
    case(
        "drop-pod-animation-unset",
        "AudioVisual.DropPod=",
        "AudioVisual.DropPod= Pods.Type=IonCannon",
    ),
    case(
        "drop-pod-animation-unset",
        "AudioVisual.AtmosphereEntry= Pods.Type=IonCannon ai:TeamTypes.0=T ai:T.Droppod=yes",
        "AudioVisual.AtmosphereEntry= Pods.Type=IonCannon ai:TeamTypes.0=T ai:T.Droppod=no",
    ),
    case("drop-pod-weapon-incomplete", "PodGun.Damage=0", "PodGun.Damage=0 General.DropPodWeapon="),
    case(
        "lightning-warhead-without-animation",
        "General.IonStormWarhead= map:Triggers.T=North,<none>,T,0,1,1,1,0 \
         map:Actions.T=1,44,0,0,0,0,0,0,A",
        "General.IonStormWarhead= map:Triggers.T=North,<none>,T,0,1,1,1,0 \
         map:Actions.T=1,45,0,0,0,0,0,0,A",
    ),
    case(
        "flare-animation-unset",
        "AudioVisual.DropZoneAnim= map:Triggers.T=North,<none>,T,0,1,1,1,0 \
         map:Actions.T=1,8,0,0,0,0,0,0,A",
        "AudioVisual.DropZoneAnim= map:Triggers.T=North,<none>,T,0,1,1,1,0 \
         map:Actions.T=1,9,0,0,0,0,0,0,A",
    ),
    case(
        "flare-animation-unset",
        "AudioVisual.DropZoneAnim= map:Triggers.T=North,<none>,T,0,1,1,1,0 \
         map:Actions.T=1,8,0,0,0,0,0,0,A",
        "AudioVisual.DropZoneAnim= map:Actions.T=1,8,0,0,0,0,0,0,A",
    ),
    case("repair-bay-unset", "General.RepairBay=", "General.RepairBay= AircraftTypes.0="),
    case("crew-unset", "General.Crew=", "General.Crew= YARD.Crewed=no"),
    case("crew-unset", "General.Technician=", "General.Technician= YARD.Primary="),
    case(
        "engineer-survivor-unset",
        "General.Engineer=",
        "General.Engineer= YARD.UndeploysInto=JEEP",
    ),
    case(
        "large-visceroid-unset",
        "General.LargeVisceroid=",
        "General.LargeVisceroid= BLOB.SmallVisceroid=no",
    ),
    case(
        "small-visceroid-unset",
        "General.SmallVisceroid=",
        "General.SmallVisceroid= SOLDIER.TiberiumProof=yes",
    ),
    case(
        "firestorm-wall-animation-unset",
        "AudioVisual.FirestormActiveAnim=",
        "AudioVisual.FirestormActiveAnim= SHIELD.FirestormWall=no",
    ),
    case(
        "firestorm-wall-animation-unset",
        "AudioVisual.FirestormIdleAnim=",
        "AudioVisual.FirestormIdleAnim= SHIELD.FirestormWall=no",
    ),
    case(
        "firestorm-wall-animation-unset",
        "AudioVisual.FirestormGroundAnim=",
        "AudioVisual.FirestormGroundAnim= SHIELD.FirestormWall=no",
    ),
    case(
        "firestorm-wall-animation-unset",
        "AudioVisual.FirestormAirAnim=",
        "AudioVisual.FirestormAirAnim= SHIELD.FirestormWall=no",
    ),
    case(
        "firestorm-explosion-unset",
        "CombatDamage.DefaultFirestormExplosionSystem=",
        "CombatDamage.DefaultFirestormExplosionSystem= CombatDamage.FirestormWarhead=",
    ),
    case(
        "barrel-explosion-unset",
        "AudioVisual.BarrelExplode=",
        "AudioVisual.BarrelExplode= BARREL.Explodes=no",
    ),
    case(
        "barrel-smoke-unset",
        "AudioVisual.BarrelParticle=",
        "AudioVisual.BarrelParticle= BARREL.Explodes=no",
    ),
    case("parachute-unset", "AudioVisual.Parachute=", "AudioVisual.Parachute= DSHP.Passengers=0"),
    case("dig-animation-unset", "AudioVisual.Dig=", "AudioVisual.Dig= MOLE.Locomotor="),
    case(
        "veinhole-type-unset",
        "General.VeinholeTypeClass=",
        "General.VeinholeTypeClass= OverlayTypes.2=",
    ),
    case("vein-attack-unset", "AudioVisual.VeinAttack=", "AudioVisual.VeinAttack= OverlayTypes.2="),
];

pub(super) const MAPS: &[Case] = &[
    case(
        "player-not-in-mission",
        "map:Basic.Player=South map:Houses.0=South",
        "map:Basic.Player=South map:Houses.0=A map:Houses.1=B",
    ),
    case(
        "base-node-missing",
        "map:Basic.Player=North map:Houses.0=North map:North.NodeCount=2 map:North.000=YARD,1,1",
        "map:Basic.Player=North map:Houses.0=North map:North.NodeCount=1 map:North.000=YARD,1,1",
    ),
    case("too-many-dropships", "map:Basic.StartingDropships=4", "map:Basic.StartingDropships=3"),
    case("home-cell-out-of-range", "map:Basic.HomeCell=101", "map:Basic.HomeCell=100"),
    case(
        "action-count-too-high",
        "map:Triggers.T=North,<none>,T,0,1,1,1,0 map:Actions.T=2,1,0,0,0,0,0,0,A",
        "map:Triggers.T=North,<none>,T,0,1,1,1,0 map:Actions.T=0,1,0,0,0,0,0,0,A",
    ),
    case(
        "action-fields-cut-short",
        "map:Triggers.T=North,<none>,T,0,1,1,1,0 map:Actions.T=1,1,0,0,0,0,0",
        "map:Triggers.T=North,<none>,T,0,1,1,1,0 map:Actions.T=1,1,0,0,0,0,0,0",
    ),
    case(
        "action-position-out-of-range",
        "map:Triggers.T=North,<none>,T,0,1,1,1,0 map:Actions.T=1,33,0,6,0,0,0,0,A",
        "map:Triggers.T=North,<none>,T,0,1,1,1,0 map:Actions.T=1,33,0,5,0,0,0,0,A",
    ),
    case(
        "meteor-shower-size-out-of-range",
        "map:Triggers.T=North,<none>,T,0,1,1,1,0 map:Actions.T=1,58,0,4,0,0,0,0,A",
        "map:Triggers.T=North,<none>,T,0,1,1,1,0 map:Actions.T=1,58,0,3,0,0,0,0,A",
    ),
    case(
        "meteor-shower-without-animations",
        "Animations.2= map:Triggers.T=North,<none>,T,0,1,1,1,0 map:Actions.T=1,58,0,0,0,0,0,0,A",
        "map:Triggers.T=North,<none>,T,0,1,1,1,0 map:Actions.T=1,58,0,0,0,0,0,0,A",
    ),
    case(
        "missile-action-without-weapon",
        "Missile.WeaponType=Pop map:Triggers.T=North,<none>,T,0,1,1,1,0 \
         map:Actions.T=1,95,0,0,0,0,0,0,A",
        "map:Triggers.T=North,<none>,T,0,1,1,1,0 map:Actions.T=1,95,0,0,0,0,0,0,A",
    ),
    case(
        "missile-action-without-weapon",
        "Chemical.WeaponType=Pop map:Triggers.T=North,<none>,T,0,1,1,1,0 \
         map:Actions.T=1,96,0,0,0,0,0,0,A",
        "map:Triggers.T=North,<none>,T,0,1,1,1,0 map:Actions.T=1,96,0,0,0,0,0,0,A",
    ),
    case(
        "reinforcement-without-dropship-type",
        "AircraftTypes.0= map:Triggers.T=North,<none>,T,0,1,1,1,0 \
         map:Actions.T=1,7,1,T,0,0,0,0,A",
        "map:Triggers.T=North,<none>,T,0,1,1,1,0 map:Actions.T=1,7,1,T,0,0,0,0,A",
    ),
];

pub(super) const ART: &[Case] = &[
    case("walk-frames-zero", "art:JEEP.WalkFrames=256", "art:JEEP.WalkFrames=0 art:JEEP.Voxel=yes"),
    case(
        "silo-without-special-anim",
        "YARD.Storage=9 art:YARD.SiloDamage=yes art:YARD.SpecialAnim=PUF",
        "YARD.Storage=9 art:YARD.SiloDamage=yes art:YARD.SpecialAnim=PUFF",
    ),
    case(
        "wall-without-overlay",
        "YARD.Wall=yes art:YARD.Height=1",
        "YARD.Wall=yes art:YARD.ToOverlay=FENCE",
    ),
    case(
        "thrown-anim-no-sideways-speed",
        "JEEP.Explosion=BIT art:BIT.Bouncer=yes art:BIT.MaxXYVel=0",
        "JEEP.Explosion=BIT art:BIT.MaxXYVel=0",
    ),
    case(
        "bouncer-min-z-in-dead-band",
        "JEEP.Explosion=BIT art:BIT.Bouncer=yes art:BIT.MinZVel=5",
        "JEEP.Explosion=BIT art:BIT.Bouncer=yes art:BIT.MinZVel=5.5",
    ),
    case(
        "trailer-without-separation",
        "JEEP.Explosion=BIT art:BIT.Next=END art:END.TrailerAnim=PUFF art:END.TrailerSeparation=2",
        "JEEP.Explosion=BIT art:BIT.Next=END art:END.TrailerAnim=PUFF art:END.TrailerSeperation=2",
    ),
    case(
        "burning-man-without-running-frames",
        "JEEP.Explosion=BIT art:BIT.IsFlamingGuy=yes",
        "Animations.99=BIT art:BIT.IsFlamingGuy=yes",
    ),
    case(
        "tiberium-spawn-near-list-end",
        "JEEP.Explosion=BIT art:BIT.IsMeteor=yes art:BIT.IsTiberium=yes art:BIT.TiberiumSpawnType=T1",
        "JEEP.Explosion=BIT art:BIT.IsMeteor=yes art:BIT.IsTiberium=yes art:BIT.TiberiumSpawnType=T1 OverlayTypes.91=T1 OverlayTypes.92=T2 OverlayTypes.93=T3 OverlayTypes.94=T4",
    ),
    case("movie-name-too-long", "art:Movies.1=THE_LONG_GOODBYE", "art:Movies.1=THE_LONG_GOODBY"),
];
