#include "aes-publicinputs.h"

#include "lb_aes_modes.h"

LB_DEFINE_AES(aes128, _publicinputs, lb_aes_public_expand(&r->key, key), lb_aes_public_encrypt)
LB_DEFINE_SECRET_AES(192, _publicinputs)
LB_DEFINE_SECRET_AES(256, _publicinputs)
