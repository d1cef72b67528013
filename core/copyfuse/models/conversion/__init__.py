"""Turn published checkpoints into int8 CTranslate2 models, without PyTorch."""
