"""An untrained encoder of a few thousand weights, so that no test downloads a model."""

import torch
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, trainers
from transformers import BertConfig, BertModel, PreTrainedTokenizerFast


def save_tiny_encoder(folder, texts):
    tokeniser = Tokenizer(models.WordLevel(unk_token="<unk>"))
    tokeniser.normalizer = normalizers.Lowercase()
    tokeniser.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    trainer = trainers.WordLevelTrainer(special_tokens=["<pad>", "<unk>"])
    tokeniser.train_from_iterator([*texts, "[ ] :"], trainer)
    PreTrainedTokenizerFast(
        tokenizer_object=tokeniser, pad_token="<pad>", unk_token="<unk>", model_max_length=128
    ).save_pretrained(folder)
    sizes = {"hidden_size": 32, "intermediate_size": 64, "max_position_embeddings": 128}
    config = BertConfig(
        vocab_size=tokeniser.get_vocab_size(), num_hidden_layers=2, num_attention_heads=2, **sizes
    )
    torch.manual_seed(0)
    BertModel(config).save_pretrained(folder)
    return folder
