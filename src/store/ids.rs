//! Ids. All but a game's are Discord's.

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct UserId(pub u64);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct ServerId(pub u64);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct RoleId(pub u64);

/// A thread has its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct ChannelId(pub u64);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct BattleId(pub i64);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Owner {
    Server(ServerId),
    User(UserId),
}

impl Owner {
    pub(super) fn key(self) -> (&'static str, i64) {
        match self {
            Self::Server(ServerId(id)) => ("server", id.cast_signed()),
            Self::User(UserId(id)) => ("user", id.cast_signed()),
        }
    }
}
