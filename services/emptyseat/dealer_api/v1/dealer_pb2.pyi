from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Refusal(_message.Message):
    __slots__ = ("reason", "message")
    class Reason(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        REASON_UNSPECIFIED: _ClassVar[Refusal.Reason]
        REASON_INVALID: _ClassVar[Refusal.Reason]
        REASON_UNKNOWN_MATCH: _ClassVar[Refusal.Reason]
        REASON_CLOSED: _ClassVar[Refusal.Reason]
        REASON_NOT_CLOSED: _ClassVar[Refusal.Reason]
        REASON_OTHER_SALT: _ClassVar[Refusal.Reason]
        REASON_UNREADABLE: _ClassVar[Refusal.Reason]
    REASON_UNSPECIFIED: Refusal.Reason
    REASON_INVALID: Refusal.Reason
    REASON_UNKNOWN_MATCH: Refusal.Reason
    REASON_CLOSED: Refusal.Reason
    REASON_NOT_CLOSED: Refusal.Reason
    REASON_OTHER_SALT: Refusal.Reason
    REASON_UNREADABLE: Refusal.Reason
    REASON_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    reason: Refusal.Reason
    message: str
    def __init__(self, reason: _Optional[_Union[Refusal.Reason, str]] = ..., message: _Optional[str] = ...) -> None: ...

class OpenRequest(_message.Message):
    __slots__ = ("match_ids",)
    MATCH_IDS_FIELD_NUMBER: _ClassVar[int]
    match_ids: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, match_ids: _Optional[_Iterable[str]] = ...) -> None: ...

class OpenResponse(_message.Message):
    __slots__ = ("results",)
    class Result(_message.Message):
        __slots__ = ("refusal", "commitment")
        REFUSAL_FIELD_NUMBER: _ClassVar[int]
        COMMITMENT_FIELD_NUMBER: _ClassVar[int]
        refusal: Refusal
        commitment: bytes
        def __init__(self, refusal: _Optional[_Union[Refusal, _Mapping]] = ..., commitment: _Optional[bytes] = ...) -> None: ...
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[OpenResponse.Result]
    def __init__(self, results: _Optional[_Iterable[_Union[OpenResponse.Result, _Mapping]]] = ...) -> None: ...

class ShuffleRequest(_message.Message):
    __slots__ = ("items",)
    class Item(_message.Message):
        __slots__ = ("match_id", "salt", "number", "size", "seating")
        MATCH_ID_FIELD_NUMBER: _ClassVar[int]
        SALT_FIELD_NUMBER: _ClassVar[int]
        NUMBER_FIELD_NUMBER: _ClassVar[int]
        SIZE_FIELD_NUMBER: _ClassVar[int]
        SEATING_FIELD_NUMBER: _ClassVar[int]
        match_id: str
        salt: bytes
        number: int
        size: int
        seating: bool
        def __init__(self, match_id: _Optional[str] = ..., salt: _Optional[bytes] = ..., number: _Optional[int] = ..., size: _Optional[int] = ..., seating: _Optional[bool] = ...) -> None: ...
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    items: _containers.RepeatedCompositeFieldContainer[ShuffleRequest.Item]
    def __init__(self, items: _Optional[_Iterable[_Union[ShuffleRequest.Item, _Mapping]]] = ...) -> None: ...

class ShuffleResponse(_message.Message):
    __slots__ = ("results",)
    class Result(_message.Message):
        __slots__ = ("refusal", "order")
        REFUSAL_FIELD_NUMBER: _ClassVar[int]
        ORDER_FIELD_NUMBER: _ClassVar[int]
        refusal: Refusal
        order: _containers.RepeatedScalarFieldContainer[int]
        def __init__(self, refusal: _Optional[_Union[Refusal, _Mapping]] = ..., order: _Optional[_Iterable[int]] = ...) -> None: ...
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[ShuffleResponse.Result]
    def __init__(self, results: _Optional[_Iterable[_Union[ShuffleResponse.Result, _Mapping]]] = ...) -> None: ...

class CloseRequest(_message.Message):
    __slots__ = ("match_ids", "reveal")
    MATCH_IDS_FIELD_NUMBER: _ClassVar[int]
    REVEAL_FIELD_NUMBER: _ClassVar[int]
    match_ids: _containers.RepeatedScalarFieldContainer[str]
    reveal: bool
    def __init__(self, match_ids: _Optional[_Iterable[str]] = ..., reveal: _Optional[bool] = ...) -> None: ...

class CloseResponse(_message.Message):
    __slots__ = ("results",)
    class Result(_message.Message):
        __slots__ = ("refusal", "seed")
        REFUSAL_FIELD_NUMBER: _ClassVar[int]
        SEED_FIELD_NUMBER: _ClassVar[int]
        refusal: Refusal
        seed: bytes
        def __init__(self, refusal: _Optional[_Union[Refusal, _Mapping]] = ..., seed: _Optional[bytes] = ...) -> None: ...
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[CloseResponse.Result]
    def __init__(self, results: _Optional[_Iterable[_Union[CloseResponse.Result, _Mapping]]] = ...) -> None: ...

class RevealRequest(_message.Message):
    __slots__ = ("match_ids",)
    MATCH_IDS_FIELD_NUMBER: _ClassVar[int]
    match_ids: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, match_ids: _Optional[_Iterable[str]] = ...) -> None: ...

class RevealResponse(_message.Message):
    __slots__ = ("results",)
    class Result(_message.Message):
        __slots__ = ("refusal", "seed")
        REFUSAL_FIELD_NUMBER: _ClassVar[int]
        SEED_FIELD_NUMBER: _ClassVar[int]
        refusal: Refusal
        seed: bytes
        def __init__(self, refusal: _Optional[_Union[Refusal, _Mapping]] = ..., seed: _Optional[bytes] = ...) -> None: ...
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[RevealResponse.Result]
    def __init__(self, results: _Optional[_Iterable[_Union[RevealResponse.Result, _Mapping]]] = ...) -> None: ...

class UnusedSeed(_message.Message):
    __slots__ = ("match_id", "revision")
    MATCH_ID_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    match_id: str
    revision: int
    def __init__(self, match_id: _Optional[str] = ..., revision: _Optional[int] = ...) -> None: ...

class ListUnusedRequest(_message.Message):
    __slots__ = ("after",)
    AFTER_FIELD_NUMBER: _ClassVar[int]
    after: int
    def __init__(self, after: _Optional[int] = ...) -> None: ...

class ListUnusedResponse(_message.Message):
    __slots__ = ("seeds",)
    SEEDS_FIELD_NUMBER: _ClassVar[int]
    seeds: _containers.RepeatedCompositeFieldContainer[UnusedSeed]
    def __init__(self, seeds: _Optional[_Iterable[_Union[UnusedSeed, _Mapping]]] = ...) -> None: ...

class DiscardRequest(_message.Message):
    __slots__ = ("seeds",)
    SEEDS_FIELD_NUMBER: _ClassVar[int]
    seeds: _containers.RepeatedCompositeFieldContainer[UnusedSeed]
    def __init__(self, seeds: _Optional[_Iterable[_Union[UnusedSeed, _Mapping]]] = ...) -> None: ...

class DiscardResponse(_message.Message):
    __slots__ = ("results",)
    class Result(_message.Message):
        __slots__ = ("refusal",)
        REFUSAL_FIELD_NUMBER: _ClassVar[int]
        refusal: Refusal
        def __init__(self, refusal: _Optional[_Union[Refusal, _Mapping]] = ...) -> None: ...
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[DiscardResponse.Result]
    def __init__(self, results: _Optional[_Iterable[_Union[DiscardResponse.Result, _Mapping]]] = ...) -> None: ...
