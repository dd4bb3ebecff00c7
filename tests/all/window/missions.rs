//! The map's picture and its triggers in the window.

use eframe::egui::{Event, Key, Modifiers, Pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::Window;
use crate::common::Mod;
use crate::missions::{LANDFALL, open_mission};

fn on_mission(game: &Mod) -> Window<'_> {
    Window::showing(game, open_mission(game, LANDFALL), Harness::builder())
}

impl Window<'_> {
    /// Saves, and gives the mission's new lines. No other file may have changed.
    fn added_lines(&mut self) -> Vec<String> {
        let lines = self.save();
        let own = lines.iter().map(|line| line.strip_prefix("Maps/landfall.map ").unwrap());
        own.filter_map(|line| line.strip_prefix('+'))
            .filter(|line| !line.is_empty())
            .map(String::from)
            .collect()
    }

    /// On bare ground, a little below a waypoint.
    fn below(&self, waypoint: i32) -> Pos2 {
        self.control(&format!("Waypoint {waypoint} on the map")).rect().center() + vec2(0.0, 30.0)
    }
}

#[test]
fn a_reinforcement_takes_at_most_twenty_gestures() {
    let game = Mod::sample();
    let mut window = on_mission(&game);
    window.go_to("Map triggers").click("New reinforcement…").type_text("Second wave");
    window.pick("Add unit", "Trooper").pick("Transport", "Ferry").click("Waypoint 0 on the map");
    let ground = window.below(6);
    window.tap(ground).gestures += 1;
    window
        .click("Waypoint 2 on the map")
        .pick("After", "outpost falls")
        .click("Easy")
        .click("Create");
    assert!(window.gestures <= 20, "{}", window.gestures);
    window.expect("Normal and Hard only: 1 minute after it is enabled, Meridian reinforces Second wave at waypoint 0");
    insta::assert_snapshot!(window.added_lines().join("\n"), @"
    7=82068
    2=SECOND_WAVE_FORCE
    [SECOND_WAVE_FORCE]
    Name=Second wave
    0=3,TROOPER
    1=1,FERRY
    2=SECOND_WAVE_SC
    [SECOND_WAVE_SC]
    Name=Second wave
    0=3,7
    1=3,2
    2=8,2
    3=SECOND_WAVE
    [SECOND_WAVE]
    Name=Second wave
    TaskForce=SECOND_WAVE_FORCE
    Script=SECOND_WAVE_SC
    Max=1
    House=Meridian
    Waypoint=A
    SECOND_WAVE-MT=Meridian,<none>,Second wave,1,0,1,1,0
    SECOND_WAVE-MT=1,13,0,60
    TRG_OUTPOST=2,56,0,1,0,0,0,0,A,53,2,SECOND_WAVE-MT,0,0,0,0,A
    SECOND_WAVE-MT=1,80,1,SECOND_WAVE,0,0,0,0,A
    SECOND_WAVE-TG=0,Second wave,SECOND_WAVE-MT
    ");
    assert_eq!(game.codes("--map landfall.map"), Mod::sample().codes("--map landfall.map"));
}

#[test]
fn a_trigger_is_made_from_dropdowns() {
    let game = Mod::sample();
    let mut window = on_mission(&game);
    window.go_to("Map triggers").ctrl(Key::N).fill("Name", "Lookout");
    window.pick("Kind of event 1", "Local on").pick("Parameter of event 1", "Outpost");
    window.pick("Add action", "Reveal around").click("Pick Waypoint of action 1 on the map");
    // The page behind the picker has a picture too.
    let in_picker = window.harness.query_all_by_label("Waypoint 5 on the map").next().unwrap();
    let waypoint = in_picker.rect().center();
    window.tap(waypoint).settle();
    window
        .expect("When Outpost destroyed is set, the area around waypoint 5 is revealed")
        .pick("Fires", "Every time");
    insta::assert_snapshot!(window.added_lines().join("\n"), @"
    NEW_TRIGGER-MT=Meridian,<none>,Lookout,0,1,1,1,0
    NEW_TRIGGER-MT=1,36,0,1
    NEW_TRIGGER-MT=1,17,0,5,0,0,0,0,A
    NEW_TRIGGER-TG=2,Lookout,NEW_TRIGGER-MT
    ");
}

#[test]
fn a_trigger_is_found_duplicated_and_deleted() {
    let game = Mod::sample();
    let mut window = on_mission(&game);
    window.find("Revenge raid").expect("The outpost falls: sets Outpost destroyed").ctrl(Key::D);
    window.expect("Revenge raid copy").click("Easy");
    insta::assert_snapshot!(window.added_lines().join("\n"), @"
    REVENGE_RAID_COPY-MT=Cinder,<none>,Revenge raid copy,0,1,0,1,0
    REVENGE_RAID_COPY-MT=2,36,0,1,13,0,180
    REVENGE_RAID_COPY-MT=1,80,1,BUGGY_RAID,0,0,0,0,D
    REVENGE_RAID_COPY-TG=0,Revenge raid copy,REVENGE_RAID_COPY-MT
    ");
    window.press(Modifiers::NONE, Key::Delete);
    if window.shows("Preview") {
        window.click("Preview");
    }
    assert_eq!(window.click("Apply").save(), [""; 0]);
}

#[test]
fn the_search_opens_a_map() {
    let game = Mod::sample();
    let mut window = Window::open(&game);
    window.find("landfall").find("Revenge raid").click("Easy");
    assert_eq!(window.added_lines(), ["TRG_RAID=Cinder,<none>,Revenge raid,0,1,0,1,0"]);
}

#[test]
fn pasted_text_becomes_a_trigger() {
    let game = Mod::sample();
    let mut window = on_mission(&game);
    let text = "[Triggers]\nT01=Cinder,<none>,Storm,0,1,1,1,0\n[Events]\nT01=1,13,0,5\n[Actions]\nT01=1,45,0,0,0,0,0,0,A";
    window.go_to("Map triggers").send(Event::Paste(text.into())).enter().click("Apply");
    window.saves(&["+STORM-MT=1,45,0,0,0,0,0,0,A", "=0,Storm,STORM-MT"]);
}

#[test]
fn waypoints_are_dragged_added_and_deleted() {
    let game = Mod::sample();
    let mut window = on_mission(&game);
    window.go_to("Map view");
    let (from, to) = (window.control("Waypoint 2 on the map").rect().center(), window.below(2));
    window.harness.drag_at(from);
    window.harness.run_steps(2);
    window.harness.hover_at(to);
    window.harness.run_steps(2);
    window.harness.drop_at(to);
    window.settle();
    assert!(matches!(&window.added_lines()[..], [moved] if moved.starts_with("2=")));

    window.click("Waypoint 3 on the map").expect("Map trigger Revenge raid: Reinforce at");
    window
        .press(Modifiers::NONE, Key::Delete)
        .expect("a waypoint that the map lacks")
        .click("Apply anyway");
    assert!(window.save().iter().any(|line| line.contains(" -3=")));
}

#[test]
fn a_scripts_waypoint_is_picked_on_bare_ground() {
    let game = Mod::sample();
    let mut window = on_mission(&game);
    window.find("Cross the bridge").expect("Goes to 4 → 5 → 6").click("Pick Argument 1 on the map");
    let ground = window.control("Map to pick on").rect().center() + vec2(0.0, 90.0);
    window.tap(ground).settle();
    window.expect("Goes to 7 → 5 → 6").saves(&["+7=", "+0=3,7"]);
}

#[test]
fn a_variable_is_named_and_the_endings_are_shown() {
    let game = Mod::sample();
    let mut window = on_mission(&game);
    window.go_to("Map triggers").click("Winning and losing").expect("Alarm at the bridge: enables");
    window
        .click("Variables")
        .expect("Script Drive to the beach")
        .fill("Name of local 1", "Outpost gone");
    assert_eq!(window.added_lines(), ["1=Outpost gone,0"]);
}

#[test]
fn the_wrench_gives_a_missions_team_a_map_trigger() {
    let game = Mod::sample();
    game.replace(LANDFALL, "TRG_RAID=1,80,1,BUGGY_RAID,0,0,0,0,D", "TRG_RAID=0");
    let mut window = on_mission(&game);
    window.find("Buggy raid").click("Add a map trigger for it").click("Apply");
    window.saves(&["=1,7,1,BUGGY_RAID,0,0,0,0,A"]);
}

#[test]
#[ignore = "needs RULESTACK_CORPUS"]
fn opening_every_trigger_of_real_maps_leaves_nothing_to_save() {
    use rulestack::model::game::MapSource;
    let game = crate::corpus::copy("cncnet");
    for map in game.open().maps().index().map_facts() {
        let workspace = open_mission(&game, map.path.to_str().unwrap());
        let count = workspace.analysis().ai().logic().triggers.len();
        let mut window = Window::showing(&game, workspace, Harness::builder());
        window.ctrl(Key::R);
        for _ in 0..count {
            window.harness.key_press(Key::ArrowDown);
            window.harness.step();
        }
        assert!(!window.harness.state().workspace().is_dirty(), "{}", map.path.display());
    }
}

#[test]
fn a_triggers_action_is_delayed() {
    let game = Mod::sample();
    let mut window = on_mission(&game);
    window.find("Revenge raid").click("Delay actions…").fill("Delay", "90").click("Preview");
    window.click("Apply").expect("1 minute 30 seconds after it is enabled");
    insta::assert_snapshot!(window.added_lines().join("\n"), @"
    REVENGE_RAID_DELAYED-MT=Cinder,<none>,Revenge raid (delayed),1,0,0,1,0
    REVENGE_RAID_DELAYED-MT=1,13,0,90
    TRG_RAID=1,53,2,REVENGE_RAID_DELAYED-MT,0,0,0,0,A
    REVENGE_RAID_DELAYED-MT=1,80,1,BUGGY_RAID,0,0,0,0,D
    REVENGE_RAID_DELAYED-TG=0,Revenge raid (delayed),REVENGE_RAID_DELAYED-MT
    ");
    assert_eq!(game.codes("--map landfall.map"), Mod::sample().codes("--map landfall.map"));
}

#[test]
fn a_repeating_triggers_delay_lies_ready_again_and_leaves_what_cannot_wait() {
    let game = Mod::sample();
    let actions = "TRG_RAID=3,32,0,0,0,0,0,0,A,54,2,TRG_RAID,0,0,0,0,A,80,";
    game.replace(LANDFALL, "TRG_RAID=1,80,", actions);
    let mut window = on_mission(&game);
    window.find("Revenge raid").pick("Fires", "Every time");
    window.find("delay actions").click("Preview").expect("the wait begins anew").click("Apply");
    insta::assert_snapshot!(window.added_lines().join("\n"), @"
    REVENGE_RAID_DELAYED-MT=Cinder,<none>,Revenge raid (delayed),1,0,0,1,0
    REVENGE_RAID_DELAYED-MT=1,13,0,60
    TRG_RAID=3,32,0,0,0,0,0,0,A,54,2,TRG_RAID,0,0,0,0,A,53,2,REVENGE_RAID_DELAYED-MT,0,0,0,0,A
    REVENGE_RAID_DELAYED-MT=2,80,1,BUGGY_RAID,0,0,0,0,D,54,2,REVENGE_RAID_DELAYED-MT,0,0,0,0,A
    TAG_RAID=2,Revenge raid,TRG_RAID
    REVENGE_RAID_DELAYED-TG=2,Revenge raid (delayed),REVENGE_RAID_DELAYED-MT
    ");
}

#[test]
fn a_new_trigger_is_numbered_like_those_of_its_map() {
    let game = Mod::sample();
    let mut text = game.text(LANDFALL);
    let mut window = on_mission(&game);
    let ids: Vec<_> = window
        .harness
        .state()
        .workspace()
        .analysis()
        .ai()
        .logic()
        .triggers
        .iter()
        .map(|trigger| trigger.id.clone())
        .collect();
    for (position, id) in ids.iter().enumerate() {
        text = text.replace(&**id, &format!("08ABF7C{position:X}"));
    }
    game.write(LANDFALL, text);
    window = on_mission(&game);
    window.find("Revenge raid").click("Delay actions…").click("Preview").click("Apply");
    let (trigger, tag) = (ids.len(), ids.len() + 1);
    window.saves(&[&format!("+08ABF7C{tag:X}=0,Revenge raid (delayed),08ABF7C{trigger:X}")]);
}

#[test]
fn a_timer_of_a_country_that_nobody_need_pick_is_not_sure_to_fire() {
    for (owner, chip) in [("Neutral", "Easy: fires"), ("Cinder", "Easy: can fire")] {
        let game = Mod::sample();
        let rows = format!(
            "[Basic]\nMultiplayerOnly=1\n[Waypoints]\n0=1001\n1=1002\n\
             [Triggers]\nT={owner},<none>,Timer,0,1,1,1,0\n[Events]\nT=1,13,0,60\n\
             [Actions]\nT=1,16,0,0,0,0,0,0,A\n[Tags]\nG=0,Timer,T\n"
        );
        game.write("duel.map", rows);
        let mut window =
            Window::showing(&game, open_mission(&game, "duel.map"), Harness::builder());
        window.go_to("Map triggers").expect(chip);
    }
}
