//! How long and how many things may be.

/// The sizes of the engine's buffers and arrays. Lengths are in bytes.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Longer IDs are stored cut, and never match again.
    pub id_length: usize,
    /// The longest ID that every reader takes whole.
    pub safe_id_length: usize,
    /// What is read of a line in the registry of a type or a team.
    pub registry_value_length: usize,
    /// What is read of a value that names one object.
    pub reference_length: usize,
    /// The longest display name of an AI object.
    pub name_length: usize,
    /// The kinds of unit in a task force.
    pub task_force_members: usize,
    /// The lines of a script.
    pub script_lines: usize,
    /// The highest number that a waypoint can have.
    pub last_waypoint: i32,
    /// The global variables, and likewise a map's local ones.
    pub variables: i32,
    /// The longest name of a variable.
    pub variable_name_length: usize,
    /// The countries that `Owner` has room for.
    pub owners: usize,
    /// The kinds of Tiberium. Further ones are skipped.
    pub tiberiums: usize,
}

impl Limits {
    pub(super) const STANDARD: Limits = Limits {
        id_length: 24,
        safe_id_length: 23,
        registry_value_length: 31,
        reference_length: 127,
        name_length: 48,
        task_force_members: 6,
        script_lines: 50,
        last_waypoint: 100,
        variables: 50,
        variable_name_length: 39,
        owners: 32,
        tiberiums: 4,
    };
}
