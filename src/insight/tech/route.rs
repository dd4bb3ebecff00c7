//! The cheapest set of buildings that unlocks each type.

use rustc_hash::FxHashMap;

use super::reach::{Blocker, Reach, Way};
use crate::engine::{FRAMES_PER_SECOND, Kind};
use crate::insight::balance::{BuildTime, Circumstances, HouseFactors};
use crate::model::analysis::Analysis;
use crate::model::rules::{Object, ObjectId};

/// The cheapest route to a building need not be part of the cheapest to what it unlocks, so this
/// many are kept for each. Only a type with more real alternatives can get a dearer one.
const KEPT_ROUTES: usize = 8;
/// A later pass finds the routes through buildings that were reached later.
const MOST_PASSES: usize = 6;

/// Types to get, each after those that it needs.
#[derive(Clone, Default, PartialEq)]
struct Route {
    steps: Vec<ObjectId>,
    credits: i64,
}

/// One type in a country's tree.
#[derive(Clone)]
pub struct TechEntry {
    /// Which.
    pub object: ObjectId,
    /// Why it can never be built.
    pub blocker: Option<Blocker>,
    /// Whether the player gets it without building it: at the start, or by deploying a vehicle.
    pub is_given: bool,
    /// Whether the country is among its owners.
    pub is_own: bool,
    /// The cheapest buildings that unlock it, in an order in which they can be built.
    pub needs: Vec<ObjectId>,
    /// Those of them that it names itself, and its factory.
    pub direct_needs: Vec<ObjectId>,
    /// The price of those and of itself, without the first construction yard.
    pub credits: i64,
    /// The time to build them one after the other, at full power.
    pub seconds: f64,
    /// The length of the longest chain of needs that leads to it.
    pub tier: usize,
}

/// Every unit and building, as one country's player meets it.
pub struct TechTree {
    /// Infantry, vehicles, aircraft and buildings, each in the engine's order.
    pub entries: Vec<TechEntry>,
    positions: FxHashMap<ObjectId, usize>,
}

struct Planner<'a> {
    reach: Reach<'a>,
    factors: HouseFactors,
    /// To each type that can be got, without the type itself. The cheapest comes first.
    routes: FxHashMap<ObjectId, Vec<Route>>,
}

impl Planner<'_> {
    fn is_built(&self, object: ObjectId) -> bool {
        self.reach.ways.get(&object) == Some(&Way::Built)
    }

    fn price(&self, object: ObjectId) -> i64 {
        if self.is_built(object) {
            self.factors.price(&self.reach.rules[object]).max(0).into()
        } else {
            0
        }
    }

    fn frames(&self, object: ObjectId) -> i64 {
        let rules = self.reach.rules;
        let time = BuildTime::of(rules, &rules[object], self.factors, &Circumstances::default());
        if self.is_built(object) { time.real_frames.into() } else { 0 }
    }

    /// Each way of going on from a route to one of some types, unless that takes `goal` itself.
    fn continued(
        &self,
        route: &Route,
        choices: &[ObjectId],
        goal: ObjectId,
        found: &mut Vec<Route>,
    ) {
        if choices.iter().any(|choice| route.steps.contains(choice)) {
            found.push(route.clone());
            return;
        }
        for &choice in choices.iter().filter(|&&choice| choice != goal) {
            for onward in self
                .routes
                .get(&choice)
                .into_iter()
                .flatten()
                .filter(|onward| !onward.steps.contains(&goal))
            {
                let mut longer = route.clone();
                for &step in
                    onward.steps.iter().chain([&choice]).filter(|step| !route.steps.contains(step))
                {
                    longer.steps.push(step);
                    longer.credits += self.price(step);
                }
                found.push(longer);
            }
        }
    }

    /// What a type takes, each as the types of which one will do. Those without a choice come first.
    fn choices(&self, goal: ObjectId) -> Vec<Vec<ObjectId>> {
        let mut choices: Vec<Vec<ObjectId>> = match self.reach.ways.get(&goal) {
            Some(Way::Built) => {
                self.reach.requirements(goal).iter().map(|need| need.met_by.to_vec()).collect()
            }
            Some(&Way::Deployed(vehicle)) => vec![vec![vehicle]],
            Some(Way::Given) | None => Vec::new(),
        };
        for one_of in &mut choices {
            one_of.retain(|&choice| self.reach.can_get(choice));
        }
        choices.sort_by_key(Vec::len);
        choices
    }

    fn routes_to(&self, goal: ObjectId) -> Vec<Route> {
        let mut routes = vec![Route::default()];
        for choices in self.choices(goal) {
            let mut found = Vec::new();
            for route in &routes {
                self.continued(route, &choices, goal, &mut found);
            }
            found.sort_by_key(|route| (route.credits, route.steps.len()));
            routes.clear();
            for route in found {
                let is_detour = routes
                    .iter()
                    .any(|kept| kept.steps.iter().all(|step| route.steps.contains(step)));
                if !is_detour && routes.len() < KEPT_ROUTES {
                    routes.push(route);
                }
            }
        }
        routes
    }

    fn plan(&mut self) {
        for _ in 0..MOST_PASSES {
            let mut has_changed = false;
            for &goal in &self.reach.order {
                let routes = self.routes_to(goal);
                if !routes.is_empty() && self.routes.get(&goal) != Some(&routes) {
                    self.routes.insert(goal, routes);
                    has_changed = true;
                }
            }
            if !has_changed {
                return;
            }
        }
    }

    fn entry(&self, object: &Object) -> TechEntry {
        let handle = object.handle;
        let route =
            self.routes.get(&handle).and_then(|routes| routes.first()).cloned().unwrap_or_default();
        let frames: i64 = route.steps.iter().chain([&handle]).map(|&step| self.frames(step)).sum();
        let mut direct_needs: Vec<ObjectId> = self
            .choices(handle)
            .iter()
            .filter_map(|one_of| route.steps.iter().copied().find(|step| one_of.contains(step)))
            .collect();
        direct_needs.sort_unstable();
        direct_needs.dedup();
        let mut needs = route.steps;
        needs.retain(|&step| self.reach.rules[step].kind == Kind::Building);
        TechEntry {
            object: handle,
            blocker: self.reach.blocker(object),
            is_given: self.reach.can_get(handle) && !self.is_built(handle),
            is_own: self.reach.may_own(object),
            tier: 0,
            needs,
            direct_needs,
            credits: route.credits + self.price(handle),
            seconds: frames as f64 / FRAMES_PER_SECOND,
        }
    }
}

impl TechTree {
    /// For a human player of a country.
    pub fn of(analysis: &Analysis, country: &Object) -> TechTree {
        let rules = analysis.rules();
        let factors = HouseFactors::of(rules, Some(country), analysis.scenario.mode);
        let mut planner =
            Planner { reach: Reach::of(analysis, country), factors, routes: FxHashMap::default() };
        planner.plan();
        let entries: Vec<TechEntry> =
            rules.of_kinds(&Kind::TECHNOS).map(|object| planner.entry(object)).collect();
        let positions =
            entries.iter().enumerate().map(|(position, entry)| (entry.object, position)).collect();
        let mut tree = TechTree { entries, positions };

        // What a type needs has fewer needs itself.
        let mut order = planner.reach.order;
        order.sort_by_key(|&object| tree.get(object).map(|entry| entry.needs.len()));
        for object in order {
            let position = tree.positions[&object];
            let needs =
                tree.entries[position].direct_needs.iter().filter_map(|&need| tree.get(need));
            tree.entries[position].tier = needs.map(|need| need.tier + 1).max().unwrap_or(0);
        }
        tree
    }

    /// The entry of a unit or a building.
    pub fn get(&self, object: ObjectId) -> Option<&TechEntry> {
        Some(&self.entries[*self.positions.get(&object)?])
    }
}

impl TechEntry {
    /// Whether the player can come to have it.
    pub fn is_reached(&self) -> bool {
        self.blocker.is_none() || self.is_given
    }
}
