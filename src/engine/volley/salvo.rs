//! One attacking unit's weapons, and the orders in which it may fire them.

use std::cmp::Reverse;

/// With more batches than this, the order is fixed before the first one fires.
pub const MOST_BATCHES: usize = 6;

/// Some of a salvo's courses, as a bit for each.
pub type Courses = u8;

/// What the attacker can pick to fire next: one batch, or all of them in a fixed order.
#[derive(PartialEq)]
pub struct Course {
    /// Places among the barrage's batches.
    pub batches: Vec<usize>,
    /// Places among the barrage's shots.
    pub shots: Vec<usize>,
}

#[derive(PartialEq)]
pub struct Salvo {
    /// The order typed takes the first that is open, each time.
    pub courses: Vec<Course>,
    /// Whether each course is a whole order, so that only one is taken.
    pub is_fixed: bool,
    /// Whether its unit fired the salvo before it too, and so has not picked its target anew.
    pub continues: bool,
}

impl Salvo {
    /// `batches` are in the order typed, each with how heavy its blows are.
    pub fn new(batches: Vec<(Course, u32)>, continues: bool) -> Self {
        if batches.len() <= MOST_BATCHES {
            return Self {
                courses: batches.into_iter().map(|(course, _)| course).collect(),
                is_fixed: false,
                continues,
            };
        }
        let typed = Vec::from_iter(&batches);
        let (mut heaviest_first, mut lightest_first) = (typed.clone(), typed.clone());
        heaviest_first.sort_by_key(|(_, heft)| Reverse(*heft));
        lightest_first.sort_by_key(|(_, heft)| *heft);
        let mut courses = Vec::new();
        for order in [typed, heaviest_first, lightest_first] {
            let course = Course {
                batches: order.iter().flat_map(|(batch, _)| batch.batches.clone()).collect(),
                shots: order.iter().flat_map(|(batch, _)| batch.shots.clone()).collect(),
            };
            if !courses.contains(&course) {
                courses.push(course);
            }
        }
        Self { courses, is_fixed: true, continues }
    }

    /// The places of the courses that can follow those `fired`.
    pub fn open(&self, fired: Courses) -> impl Iterator<Item = u8> + Clone {
        let count = if self.is_fixed && fired != 0 { 0 } else { self.courses.len() as u8 };
        (0..count).filter(move |course| fired & 1 << course == 0)
    }
}

/// How far a line has got. Later turns are greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Turn {
    pub salvo: u16,
    pub fired: Courses,
    /// `None` while the attacker picks it.
    pub course: Option<u8>,
    /// A place in the course.
    pub shot: u16,
    /// The place of the one that this shot meets.
    pub facing: u8,
}
